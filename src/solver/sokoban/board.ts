import { type Meter, OutOfBudget } from "../shared/meter.ts";
import type { SokobanPuzzle } from "./index.ts";

/** Every wall is this one cell, which always counts as occupied. */
export const WALL = 0;
/** Sides of a cell, clockwise. The opposite of `side` is `side ^ 2`. */
export const SIDE_LETTERS = "lurd";

/** What fits in a packed move. */
const MAX_CELLS = 1 << 16;
const MAX_BOXES = 1 << 12;

/** The floor that the player could walk if there were no boxes, numbered from 1. */
export interface SokobanBoard {
  /** The number of cells, `WALL` included. */
  size: number;
  /** The neighbour of a cell, at `cell * 4 + side`. Such an index is called a stance: a box, and the player's side. */
  next: Int32Array;
  boxes: number[];
  goals: number[];
  player: number;
  meter: Meter;
}

/** Gives nothing when the puzzle is lost at a glance: too few goals, or a box off goal beyond the walls. */
export function buildBoard(puzzle: SokobanPuzzle, meter: Meter): SokobanBoard | undefined {
  const { width, height, walls } = puzzle;
  const numbers = meter.ints(width * height);
  const squares = [-1, puzzle.player];
  const next = [WALL, WALL, WALL, WALL];
  const numberAt = (x: number, y: number): number => {
    const square = y * width + x;
    if (x < 0 || y < 0 || x >= width || y >= height || walls[square]) return WALL;
    numbers[square] ||= squares.push(square) - 1;
    return numbers[square];
  };
  numbers[puzzle.player] = 1;
  for (let cell = 1; cell < squares.length; cell++) {
    if (squares.length > MAX_CELLS) throw new OutOfBudget();
    meter.spend(4);
    const x = squares[cell] % width;
    const y = (squares[cell] - x) / width;
    next.push(numberAt(x - 1, y), numberAt(x, y - 1), numberAt(x + 1, y), numberAt(x, y + 1));
  }

  const isGoal = meter.bytes(width * height);
  for (const square of puzzle.goals) isGoal[square] = 1;
  if (puzzle.boxes.some((square) => !numbers[square] && !isGoal[square])) return undefined;
  const boxes = puzzle.boxes.filter((square) => numbers[square]).map((square) => numbers[square]);
  const goals = squares.filter((square, cell) => cell !== WALL && isGoal[square]).map((square) => numbers[square]);
  if (goals.length < boxes.length) return undefined;
  if (boxes.length > MAX_BOXES) throw new OutOfBudget();
  meter.reserve(next.length * 4);
  return { size: squares.length, next: Int32Array.from(next), boxes, goals, player: 1, meter };
}

/** 1 for `WALL` and for each of `cells`. */
export function cellMask(board: SokobanBoard, cells: Iterable<number>): Uint8Array {
  const mask = board.meter.bytes(board.size);
  mask[WALL] = 1;
  for (const cell of cells) mask[cell] = 1;
  return mask;
}
