import { DIRECTIONS, NO_DIRECTION } from "../../base/direction.ts";
import { nextRandom } from "../../ecs/random.ts";
import type { World } from "../../ecs/world.ts";
import type { Distances } from "./routes.ts";
import type { Terrain } from "./terrain.ts";

/** Ties go up, left, down, right. */
const PREFERENCE = (["up", "left", "down", "right"] as const).map((way) => DIRECTIONS.indexOf(way));

/** A ghost's three ways to choose its next step. Each gives NO_DIRECTION where there is none. */
export class Steering {
  constructor(
    private readonly world: World,
    private readonly terrain: Terrain,
  ) {}

  /** To the open neighbour nearest the target in a straight line. */
  towards(cell: number, heading: number, targetX: number, targetY: number): number {
    const { grid } = this.terrain;
    let best = NO_DIRECTION;
    let least = Infinity;
    for (const way of this.waysOn(cell, heading)) {
      const next = cell + grid.steps[way];
      const distance = (grid.xOf(next) - targetX) ** 2 + (grid.yOf(next) - targetY) ** 2;
      if (distance >= least) continue;
      best = way;
      least = distance;
    }
    return best;
  }

  atRandom(cell: number, heading: number): number {
    const ways = this.waysOn(cell, heading);
    return ways[ways.length > 1 ? Math.floor(nextRandom(this.world) * ways.length) : 0] ?? NO_DIRECTION;
  }

  /** One step down a map of distances, through doors too. */
  along(cell: number, distances: Distances): number {
    const { terrain } = this;
    if (distances[cell] <= 1) return NO_DIRECTION;
    for (const way of PREFERENCE) {
      const next = cell + terrain.grid.steps[way];
      if (terrain.isOpen(next, true) && distances[terrain.landing(next)] === distances[cell] - 1) return way;
    }
    return NO_DIRECTION;
  }

  /** The open ways, without the way back except in a dead end. */
  private waysOn(cell: number, heading: number): number[] {
    const { terrain } = this;
    const back = heading ^ 1;
    const ways: number[] = [];
    for (const way of PREFERENCE) if (way !== back && terrain.isOpen(cell + terrain.grid.steps[way])) ways.push(way);
    if (ways.length === 0 && terrain.isOpen(cell + terrain.grid.steps[back])) ways.push(back);
    return ways;
  }
}
