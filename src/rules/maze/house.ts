import { type CoreWorld, coreOf } from "../../tree/core.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { Controlled } from "../common/controlled.ts";
import { Mover } from "../common/mover.ts";
import { Wall } from "../common/wall.ts";
import type { Distances } from "../toolkit/spread.ts";
import { Ghost, GhostDoor, Mode } from "./ghost.ts";
import type { Routes } from "./routes.ts";

/** The ghosts' house: the cells from which the hero cannot be reached without a door. */
export class House {
  private readonly world: CoreWorld;

  constructor(
    private readonly tree: SceneTree,
    private readonly routes: Routes,
  ) {
    this.world = coreOf(tree).world;
  }

  /** Each cell's distance to the nearest one outside. */
  wayOut(): Distances {
    return this.routes.toRegion(this.heroCell());
  }

  holds(ghost: number): boolean {
    return this.wayOut().get(this.world.grid.cellOf[ghost]) !== 0;
  }

  /**
   * Records each new ghost's start. The first in the house waits `firstWait` ticks, and each further one `nextWait`
   * more.
   */
  admit(firstWait: number, nextWait: number): void {
    const { world } = this;
    const { grid } = world;
    const { homeX, homeY, homeDirection, order, housed, delay, mode, until } = world.store(Ghost).fields;
    const newcomers = world.query(Ghost, Mover).ids.filter((id) => homeX.data[id] < 0 && grid.cellOf[id] !== 0);
    let wait = firstWait;
    for (const ghost of newcomers.sort((a, b) => order.data[a] - order.data[b])) {
      homeX.write(ghost, grid.xOf(grid.cellOf[ghost]));
      homeY.write(ghost, grid.yOf(grid.cellOf[ghost]));
      homeDirection.write(ghost, world.store(Mover).fields.direction.data[ghost]);
      if (!this.startsInside(ghost)) continue;
      housed.write(ghost, 1);
      delay.write(ghost, wait);
      mode.write(ghost, Mode.waiting);
      until.write(ghost, this.tree.tick + wait);
      wait += nextWait;
    }
  }

  /** A solid ghost has no house, and neither has a game without ghost doors: there, walls may open in other ways. */
  private startsInside(ghost: number): boolean {
    if (this.world.store(Wall).fields.solid.data[ghost] === 1 || this.heroCell() === 0) return false;
    return this.holds(ghost) && this.tree.blueprint.uses(GhostDoor);
  }

  private heroCell(): number {
    const [hero = 0] = this.world.query(Controlled).ids;
    return this.world.grid.cellOf[hero];
  }
}
