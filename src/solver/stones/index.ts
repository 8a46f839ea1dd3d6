import type { SearchOptions, Steps, TunedResult } from "../outcome.ts";
import { Meter, OutOfBudget } from "../shared/meter.ts";
import { StonesBoard } from "./board.ts";
import type { StonesPuzzle } from "./puzzle.ts";
import { Search } from "./search.ts";

export type { StonesPuzzle } from "./puzzle.ts";

/** Pushes and blows come in capitals. See docs/internals/stones-search.md. */
export function* searchStones(puzzle: StonesPuzzle, options: SearchOptions): Steps<TunedResult> {
  if (puzzle.stones.length !== puzzle.target.length) return { status: "unsolvable", expanded: 0 };
  const meter = new Meter(options.memoryBytes, options.shouldStop);
  try {
    const moves = yield* new Search(new StonesBoard(puzzle, meter), options.optimal, options.variant).solve();
    const { expanded } = meter;
    return moves === undefined ? { status: "unsolvable", expanded } : { status: "solved", moves, expanded };
  } catch (error) {
    if (error instanceof OutOfBudget) return { status: "unknown", expanded: meter.expanded };
    throw error;
  }
}
