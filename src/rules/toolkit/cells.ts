import { DIRECTIONS, type Direction, type Point } from "../../base/direction.ts";
import type { Board } from "../../tree/board.ts";
import { type CellGrid, coreOf } from "../../tree/core.ts";
import { Terrain } from "../common/terrain.ts";

export interface NeighborOptions {
  /** True counts the four diagonal cells as neighbours too. */
  readonly diagonal?: boolean;
}

export const pointOf = (grid: CellGrid, cell: number): Point => ({ x: grid.xOf(cell), y: grid.yOf(cell) });

/** What a step to each neighbour adds to a cell: left, right, up, down, then the diagonals row by row. */
export function stepsOf({ steps }: CellGrid, { diagonal }: NeighborOptions): number[] {
  const [left, right, up, down] = steps;
  return diagonal ? [left, right, up, down, up + left, up + right, down + left, down + right] : [left, right, up, down];
}

/** The cells of the board that are next to `cell`: left, right, up and down, then any diagonal ones. */
export function neighbors(board: Board, { x, y }: Point, options: NeighborOptions = {}): Point[] {
  const { grid } = coreOf(board.tree).world;
  const cell = grid.cellAt(x, y);
  const around = cell === 0 ? [] : stepsOf(grid, options).filter((step) => grid.first[cell + step] >= 0);
  return around.map((step) => pointOf(grid, cell + step));
}

/** Whether a cell is off the board, or holds a solid tile, a solid wall or a stone. */
export function isBlocked(board: Board, { x, y }: Point): boolean {
  const { world } = coreOf(board.tree);
  return !new Terrain(world).isOpen(world.grid.cellAt(x, y));
}

/** The way in which `to` mostly lies. A tie goes left or right. */
export function directionTo(from: Point, to: Point): Direction {
  const [across, down] = [to.x - from.x, to.y - from.y];
  return DIRECTIONS[Math.abs(across) >= Math.abs(down) ? +(across > 0) : 2 + +(down > 0)];
}

/** The cells of a straight line, both ends included. They are the same cells from either end. */
export function lineBetween(from: Point, to: Point): Point[] {
  const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const along = (start: number, end: number, at: number): number =>
    length === 0 ? start : Math.floor((2 * (start * (length - at) + end * at) + length) / (2 * length));
  return Array.from({ length: length + 1 }, (_, at) => ({ x: along(from.x, to.x, at), y: along(from.y, to.y, at) }));
}
