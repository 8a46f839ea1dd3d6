import { finish, type SearchOptions, type Steps, type TunedResult } from "../outcome.ts";
import { Meter, OutOfBudget } from "../shared/meter.ts";
import { Board } from "./board.ts";
import type { StonesPuzzle } from "./puzzle.ts";
import { Search } from "./search.ts";

export type { StonesPuzzle } from "./puzzle.ts";

export interface StonesOptions extends SearchOptions {
  /** Gives up after about this many positions, at the same point on every machine. */
  mostExpanded?: number;
}

export interface StonesResult extends TunedResult {
  /** No win takes fewer moves. An optimal search raises it as it goes, so it tells something even of `unknown`. */
  leastMoves: number;
}

/** Pushes and blows come in capitals. See docs/internals/stones-search.md. */
export function* searchStones(puzzle: StonesPuzzle, options: StonesOptions): Steps<StonesResult> {
  if (puzzle.stones.length !== puzzle.target.length) return { status: "unsolvable", expanded: 0, leastMoves: 0 };
  const { memoryBytes, mostExpanded = Infinity } = options;
  const meter: Meter = new Meter(memoryBytes, () => meter.expanded >= mostExpanded || options.shouldStop());
  let search: Search | undefined;
  const figures = () => ({ expanded: meter.expanded, leastMoves: search?.leastMoves ?? 0 });
  try {
    search = new Search(new Board(puzzle, meter), options.optimal, options.variant);
    const moves = yield* search.solve();
    return moves === undefined ? { status: "unsolvable", ...figures() } : { status: "solved", moves, ...figures() };
  } catch (error) {
    if (error instanceof OutOfBudget) return { status: "unknown", ...figures() };
    throw error;
  }
}

export const solveStones = (puzzle: StonesPuzzle, options: StonesOptions): StonesResult =>
  finish(searchStones(puzzle, options));
