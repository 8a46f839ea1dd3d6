import { ROOT } from "../../ecs/builtin.ts";
import type { World } from "../../ecs/world.ts";
import { Controlled } from "../../rules/common/controlled.ts";

/** The spot of a position that has no walker. */
export const NO_SPOT = 0;
/** A tick did, or may do, more than move the walker. */
export const NOT_A_WALK = -1;

/**
 * The node or tile that the player moves. A position is a layout, which is everything but the walker, plus the walker's
 * spot. A walk is a series of ticks that change nothing but the spot.
 */
export interface Walker {
  /** Every spot is below this. */
  readonly spotCount: number;
  readonly canPredict: boolean;
  /** Takes the walker off the board, which leaves the layout, and returns its spot or NO_SPOT. */
  lift(): number;
  /** Puts the lifted walker on a spot. */
  place(spot: number): void;
  /** The walker's spot after the tick in the journal, which it began on `spot`; or NOT_A_WALK. */
  spotAfterTick(spot: number): number;
  /** Call with the walker lifted. Returns whether `predict` can be used in this layout. */
  preparePrediction(spot: number): boolean;
  /** What `spotAfterTick` would give, or NOT_A_WALK if the tick has to be played. Call with the walker lifted. */
  predict(spot: number, action: number): number;
}

/** The oldest active controlled node. A spot is its cell, and lifting it puts it in the board's corner. */
export class NodeWalker implements Walker {
  readonly spotCount: number;
  readonly canPredict = false;

  constructor(private readonly world: World) {
    this.spotCount = world.grid.first.length;
  }

  lift(): number {
    const { grid } = this.world;
    const spot = grid.cellOf[this.find()];
    if (spot !== NO_SPOT) this.place(grid.cellAt(0, 0));
    return spot;
  }

  place(spot: number): void {
    const { grid } = this.world;
    const id = this.find();
    grid.x.write(id, grid.xOf(spot));
    grid.y.write(id, grid.yOf(spot));
  }

  spotAfterTick(): number {
    const { journal, columns, grid, tickWasRead } = this.world;
    if (tickWasRead) return NOT_A_WALK;
    const id = this.find();
    for (let entry = 0; entry < journal.length; entry++) {
      const column = columns[journal.places[2 * entry]];
      const isStep = (column === grid.x || column === grid.y) && journal.places[2 * entry + 1] === id;
      if (!isStep && !(column.type === "counter" && !column.wasRead)) return NOT_A_WALK;
    }
    return grid.cellOf[id];
  }

  /** What a script does cannot be known without running it. */
  preparePrediction(): boolean {
    return false;
  }

  predict(): number {
    return NOT_A_WALK;
  }

  private find(): number {
    const { active } = this.world.store(Controlled).fields;
    const { ids } = this.world.queryOne(Controlled);
    for (let i = 0; i < ids.length; i++) if (active.data[ids[i]] === 1 && ids[i] !== ROOT) return ids[i];
    return 0;
  }
}
