import type { Point } from "../../base/direction.ts";
import type { Board } from "../../tree/board.ts";
import { type CellGrid, coreOf } from "../../tree/core.ts";
import { countWork } from "../../tree/tick/running.ts";
import { Terrain } from "../common/terrain.ts";
import { pointOf } from "../toolkit/cells.ts";

export interface SightOptions {
  /** Whether a cell hides what is behind it. By default, solid tiles and solid walls do. */
  opaque?(cell: Point): boolean;
}

/** The cells that can be seen from `from` within `radius`, row by row. Whoever stands in an open one sees `from` too. */
export function fieldOfView(board: Board, from: Point, radius = Infinity, { opaque }: SightOptions = {}): Point[] {
  const { world } = coreOf(board.tree);
  const { grid } = world;
  const terrain = new Terrain(world);
  const isOpaque = (cell: number): boolean => (opaque ? opaque(pointOf(grid, cell)) : terrain.isWall(cell));
  const cells = new Set<number>();
  castShadows(grid, grid.cellAt(from.x, from.y), radius, isOpaque, (cell) => cells.add(cell));
  countWork(cells.size);
  return [...cells].sort((a, b) => a - b).map((cell) => pointOf(grid, cell));
}

/**
 * Symmetric shadowcasting. Each quarter of the view is scanned row by row away from the eye, between two slopes that
 * walls narrow. An open cell is seen if its centre lies between them, and a wall if any of it does. `see` may get a
 * cell twice.
 */
export function castShadows(
  grid: CellGrid,
  eye: number,
  radius: number,
  isOpaque: (cell: number) => boolean,
  see: (cell: number) => void,
): void {
  if (eye === 0) return;
  const { first, steps } = grid;
  // Half a cell more makes a rounder circle.
  const reach = radius * radius + radius;

  // A slope is a fraction of two whole numbers, so that rounding never decides what is seen. The border counts as a
  // wall, and the scan stops there, since cell numbers are invalid beyond it.
  function scan(
    forward: number,
    side: number,
    depth: number,
    low: number,
    lowOver: number,
    high: number,
    highOver: number,
  ): void {
    if (depth > radius) return;
    const last = Math.ceil((2 * depth * high - highOver) / (2 * highOver));
    let [start, startOver] = [low, lowOver];
    let wasOpen = false;
    const firstColumn = Math.floor((2 * depth * low + lowOver) / (2 * lowOver));
    for (let column = firstColumn; column <= last; column++) {
      const cell = eye + depth * forward + column * side;
      const isInside = first[cell] >= 0;
      const isOpen = isInside && !isOpaque(cell);
      const isCentred = column * lowOver >= depth * low && column * highOver <= depth * high;
      if (isInside && (isCentred || !isOpen) && depth * depth + column * column <= reach) see(cell);
      if (wasOpen && !isOpen) scan(forward, side, depth + 1, start, startOver, 2 * column - 1, 2 * depth);
      if (isOpen && !wasOpen && column > firstColumn) [start, startOver] = [2 * column - 1, 2 * depth];
      wasOpen = isOpen;
    }
    if (wasOpen) scan(forward, side, depth + 1, start, startOver, high, highOver);
  }

  see(eye);
  for (let way = 0; way < 4; way++) scan(steps[way], steps[way < 2 ? 3 : 1], 1, -1, 1, 1, 1);
}
