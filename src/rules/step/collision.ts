import type { CellGrid, CoreStore, CoreWorld, NumberColumn } from "../../tree/core.ts";
import { Hazard } from "../combat/hazard.ts";
import { Controlled } from "../common/controlled.ts";
import { Mover } from "../common/mover.ts";
import { Wall } from "../common/wall.ts";
import { Ghost, GhostDoor, passesDoors } from "../maze/ghost.ts";
import { Pushable } from "../push/pushable.ts";

/** An obstacle that is not an entity: a solid tile, or the edge of the board. */
export const SOLID_CELL = -1;

/**
 * What blocks what, for steps and teleporters alike:
 * - a wall blocks everything, but a ghost door lets a leaving or an eaten ghost pass;
 * - a stone blocks everything that does not push it away;
 * - a hero blocks everything but ghosts and hazards, unless they are walls, stones or heroes themselves;
 * - any other mover blocks stones and walls.
 */
export class Collision {
  private readonly grid: CellGrid;
  private readonly solid: NumberColumn;
  private readonly stones: CoreStore;
  private readonly heroes: CoreStore;
  private readonly movers: CoreStore;

  constructor(private readonly world: CoreWorld) {
    this.grid = world.grid;
    this.solid = world.store(Wall).fields.solid;
    this.stones = world.store(Pushable);
    this.heroes = world.store(Controlled);
    this.movers = world.store(Mover);
  }

  /** What keeps `entity` out of `cell`: an entity, `SOLID_CELL`, or 0 for nothing. A stone only if nothing else does. */
  obstacleIn(cell: number, entity: number, ignored: ReadonlySet<number> | null = null): number {
    const { grid } = this;
    let stone = 0;
    let other = grid.first[cell];
    if (other < 0 || grid.solid[cell] !== 0) return SOLID_CELL;
    for (; other !== 0; other = grid.next[other]) {
      if (ignored?.has(other)) continue;
      if (this.isStone(other)) stone = other;
      else if (this.blocks(other, entity)) return other;
    }
    return stone;
  }

  isWall(entity: number): boolean {
    return this.solid.data[entity] === 1;
  }

  isStone(entity: number): boolean {
    return this.stones.has(entity) && !this.isWall(entity);
  }

  isHero(entity: number): boolean {
    return this.heroes.has(entity);
  }

  // The rarer stores are looked up only when needed: a store takes memory for every node, and most games lack these.
  private blocks(other: number, entity: number): boolean {
    const { world } = this;
    if (this.isWall(other)) return !(this.movers.has(entity) && this.opensDoor(entity, other));
    if (!this.isHero(other) && !this.movers.has(other)) return false;
    if (this.isWall(entity) || this.isStone(entity)) return true;
    if (!this.isHero(other)) return false;
    return this.isHero(entity) || !(world.store(Ghost).has(entity) || world.store(Hazard).has(entity));
  }

  private opensDoor(entity: number, wall: number): boolean {
    return this.world.store(GhostDoor).has(wall) && passesDoors(this.world, entity);
  }
}
