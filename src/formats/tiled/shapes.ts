// Which cells a shape covers. Lengths are in cells, so the middle of cell 0, 0 is at 0.5, 0.5.

import { cos, sin } from "../../base/portable-math.ts";
import type { Area } from "./layers.ts";

export type Vector = readonly [x: number, y: number];

const ELLIPSE_SIDES = 64;
/** A line is sampled this often in a cell, but at no more than `MAX_SAMPLES` places. */
const SAMPLES_PER_CELL = 4;
const MAX_SAMPLES = 10_000;

/** The outline of a rectangle or an ellipse from 0, 0. One that is thinner than a cell is widened to cover one. */
export function outlineOf([width, height]: Vector, [cellWidth, cellHeight]: Vector, isEllipse: boolean): Vector[] {
  const [across, down] = [Math.max(width, cellWidth) / 2, Math.max(height, cellHeight) / 2];
  const at = (x: number, y: number): Vector => [width / 2 + x * across, height / 2 + y * down];
  if (!isEllipse) return [at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)];
  const angles = Array.from({ length: ELLIPSE_SIDES }, (_, side) => (2 * Math.PI * side) / ELLIPSE_SIDES);
  return angles.map((angle) => at(cos(angle), sin(angle)));
}

/** The board's cells whose middles lie in a polygon, row by row. If there are none, those on its outline. */
export function cellsInside(points: readonly Vector[], board: Area): number[] {
  const cells: number[] = [];
  const local = points.map(([x, y]): Vector => [x - board.x, y - board.y]);
  for (let row = 0; row < board.height; row++) {
    const middle = row + 0.5;
    const crossings = local.flatMap(([x, y], index) => {
      const [nextX, nextY] = local[(index + 1) % local.length];
      return y < middle === nextY < middle ? [] : x + ((middle - y) * (nextX - x)) / (nextY - y);
    });
    crossings.sort((a, b) => a - b);
    for (let at = 0; at < crossings.length; at += 2) {
      const end = Math.min(board.width, Math.floor(crossings[at + 1] + 0.5));
      for (let column = Math.max(0, Math.floor(crossings[at] + 0.5)); column < end; column++)
        cells.push(row * board.width + column);
    }
  }
  if (cells.length > 0) return cells;
  // Pulled slightly towards the middle, so that a side on a cell's edge does not cover the cell beyond it.
  const [midX, midY] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const inner = points.map(([x, y]): Vector => [x + (midX - x) * 1e-6, y + (midY - y) * 1e-6]);
  return cellsAlong([...inner, ...inner.slice(0, 1)], board);
}

/** The board's cells that a line through `points` passes, from its start. A single point gives its own cell. */
export function cellsAlong(points: readonly Vector[], board: Area): number[] {
  const cells = new Set<number>();
  for (const [index, [x, y]] of points.entries()) {
    const [nextX, nextY] = points[index + 1] ?? [x, y];
    const length = Math.abs(nextX - x) + Math.abs(nextY - y);
    if (length === 0 && index > 0) continue;
    const samples = Math.max(1, Math.min(MAX_SAMPLES, Math.ceil(SAMPLES_PER_CELL * length)));
    for (let sample = 0; sample < samples; sample++) {
      // Between the ends, so that a line that stops at a cell's edge does not enter it.
      const part = (sample + 0.5) / samples;
      const column = Math.floor(x + part * (nextX - x)) - board.x;
      const row = Math.floor(y + part * (nextY - y)) - board.y;
      if (column >= 0 && column < board.width && row >= 0 && row < board.height) cells.add(row * board.width + column);
    }
  }
  return [...cells];
}
