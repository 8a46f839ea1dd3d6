import type { CellIndex } from "../../ecs/cell-index.ts";
import type { Column } from "../../ecs/column.ts";
import { flag } from "../../ecs/fields.ts";
import type { Store } from "../../ecs/store.ts";
import type { World } from "../../ecs/world.ts";
import { Health } from "../combat/health.ts";
import { Controlled } from "../common/controlled.ts";
import { Wall } from "../common/wall.ts";
import { Pushable } from "./pushable.ts";

export const CHAIN_SETTINGS = {
  /** Whether a stone pushes the next one. */
  chain: flag(true),
};

/** What a step would do: nothing, move, or hit a cracked wall. */
export type Effect = "blocked" | "moves" | "hits";

/** Looks from a node in one direction, past any unbroken chain of stones, at the first cell without one. */
export class Chain {
  /** The node that looked, then the stones before it. Only those up to the index `stones` count. */
  readonly members: number[] = [0];
  stones = 0;
  /** What stopped the last look; 0 for nothing or the board's edge. */
  obstacle = 0;
  private readonly grid: CellIndex;
  private readonly solid: Column;
  private readonly pushable: Store;
  private readonly controlled: Store;
  private readonly health: Store;

  constructor(
    world: World,
    private readonly pushesChains: boolean,
  ) {
    this.grid = world.grid;
    this.solid = world.store(Wall).fields.solid;
    this.pushable = world.store(Pushable);
    this.controlled = world.store(Controlled);
    this.health = world.store(Health);
  }

  look(from: number, direction: number, pushes: boolean): Effect {
    const { grid } = this;
    const step = grid.steps[direction];
    this.members[0] = from;
    this.stones = 0;
    this.obstacle = 0;
    if (grid.cellOf[from] === 0) return "blocked";
    for (let cell = grid.cellOf[from] + step; ; cell += step) {
      let stone = 0;
      let id = grid.first[cell];
      if (id < 0) return "blocked";
      for (; id !== 0; id = grid.next[id]) {
        if (this.solid.data[id] === 1) return this.stopAt(id, this.stones > 0 && this.health.has(id));
        if (this.pushable.has(id)) stone = id;
        else if (this.controlled.has(id)) return this.stopAt(id, false);
      }
      if (stone === 0) return "moves";
      if (!pushes || (this.stones > 0 && !this.pushesChains)) return this.stopAt(stone, false);
      this.members[++this.stones] = stone;
    }
  }

  private stopAt(obstacle: number, hits: boolean): Effect {
    this.obstacle = obstacle;
    return hits ? "hits" : "blocked";
  }
}
