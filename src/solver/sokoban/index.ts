import type { SearchOptions, Steps, TunedResult } from "../outcome.ts";
import { Meter, OutOfBudget } from "../shared/meter.ts";
import { buildBoard } from "./board.ts";
import { Portfolio } from "./strategies/portfolio.ts";
import { ShortestSearch } from "./strategies/shortest.ts";
import { strategiesFor } from "./strategies/strategies.ts";

/** Cells are `y * width + x`. The puzzle is won when every box is on a goal. */
export interface SokobanPuzzle {
  width: number;
  height: number;
  /** 1 for a wall. All outside the board is wall. */
  walls: Uint8Array;
  goals: number[];
  boxes: number[];
  player: number;
}

/** See docs/internals/sokoban-search.md. */
export function* searchSokoban(puzzle: SokobanPuzzle, options: SearchOptions): Steps<TunedResult> {
  const isGoal = new Uint8Array(puzzle.width * puzzle.height);
  for (const goal of puzzle.goals) isGoal[goal] = 1;
  if (puzzle.boxes.every((box) => isGoal[box])) return { status: "solved", moves: "", expanded: 0 };
  if (puzzle.goals.length < puzzle.boxes.length) return { status: "unsolvable", expanded: 0 };
  const meter = new Meter(options.memoryBytes, () => options.shouldStop());
  try {
    const board = buildBoard(puzzle, meter);
    const search =
      board &&
      (options.optimal ? new ShortestSearch(board) : new Portfolio(board, strategiesFor(board, options.variant)));
    const moves = search && (yield* search.solve());
    const { expanded } = meter;
    return moves === undefined ? { status: "unsolvable", expanded } : { status: "solved", moves, expanded };
  } catch (error) {
    if (error instanceof OutOfBudget) return { status: "unknown", expanded: meter.expanded };
    throw error;
  }
}
