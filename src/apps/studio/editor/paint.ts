import type { Point } from "../../../base/direction.ts";
import { Controlled } from "../../../rules/common/controlled.ts";
import { Wall } from "../../../rules/common/wall.ts";
import { Pushable } from "../../../rules/push/pushable.ts";
import { type Drawing, type Layer, type Rows, sizeOf } from "./drawing.ts";
import type { Glyphs } from "./glyphs.ts";

type Cells = string[][];

/** Uneven rows are filled up with floor. */
export function cellsOf(drawing: Drawing, layer: Layer, floor: string): Cells {
  const { width, height } = sizeOf(drawing);
  return Array.from({ length: height }, (_, y) => (drawing[layer]?.[y] ?? "").padEnd(width, floor).split(""));
}

export const rowsOf = (cells: Cells): string[] => cells.map((row) => row.join(""));

/** The target's scenery follows the map's, so that a wall is drawn once. */
export function paint(
  drawing: Drawing,
  layer: Layer,
  points: readonly Point[],
  glyph: string,
  glyphs: Glyphs,
): Drawing {
  const before = cellsOf(drawing, "map", glyphs.floor);
  const cells = cellsOf(drawing, layer, glyphs.floor);
  const inside = points.filter(({ x, y }) => cells[y]?.[x] !== undefined);
  const unique = glyphs.uniqueIn(glyph);
  if (unique.length > 0 && inside.length > 0) {
    for (const row of cells)
      for (const [x, old] of row.entries()) row[x] = glyphs.without(old, (member) => unique.includes(member));
    inside.splice(0, inside.length - 1);
  }
  const erasesTarget = layer === "target" && glyph === glyphs.floor;
  for (const { x, y } of inside)
    cells[y][x] = erasesTarget ? glyphs.scenery(before[y][x]) : glyphs.over(cells[y][x], glyph);
  if (layer === "target" || !drawing.target) return { ...drawing, [layer]: rowsOf(cells) };
  const target = cellsOf(drawing, "target", glyphs.floor);
  for (const { x, y } of inside)
    if (target[y][x] === glyphs.scenery(before[y][x])) target[y][x] = glyphs.scenery(cells[y][x]);
  return { ...drawing, map: rowsOf(cells), target: rowsOf(target) };
}

/** Leaves no gap, however fast the pointer went. */
export function line(from: Point, to: Point): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  const along = (start: number, end: number, step: number): number =>
    Math.round(start + ((end - start) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: along(from.x, to.x, step),
    y: along(from.y, to.y, step),
  }));
}

export function box(from: Point, to: Point): Point[] {
  return line(from, { x: from.x, y: to.y }).flatMap((start) => line(start, { x: to.x, y: start.y }));
}

/** The cells that are joined to `start`, side by side, and have its glyph. */
export function region(rows: Rows, start: Point): Point[] {
  const glyph = rows[start.y]?.[start.x];
  const found = new Map<string, Point>(glyph === undefined ? [] : [[`${start.x},${start.y}`, start]]);
  // A Map's loop also sees what is added on the way.
  for (const { x, y } of found.values())
    for (const next of [
      { x: x - 1, y },
      { x: x + 1, y },
      { x, y: y - 1 },
      { x, y: y + 1 },
    ])
      if (rows[next.y]?.[next.x] === glyph) found.set(`${next.x},${next.y}`, next);
  return [...found.values()];
}

/** Whether the level has stones, and a way to say where they belong. */
export function hasAim(drawing: Drawing, glyphs: Glyphs): boolean {
  return drawing.target !== undefined || (glyphs.goal !== undefined && isWonByTarget(glyphs));
}

export const isWonByTarget = ({ scene }: Glyphs): boolean => scene.data.systems?.includes("match-target") ?? false;

/** Makes `board` the position to reach: as the target, or else by moving the goals under its stones. */
export function aimAt(drawing: Drawing, board: Rows, glyphs: Glyphs): Drawing {
  const { goal } = glyphs;
  const map = cellsOf(drawing, "map", glyphs.floor);
  const isPlayer = (member: string): boolean => glyphs.has(member, Controlled);
  const aimed = map.map((row, y) =>
    row.map((start, x) => {
      const now = board[y][x];
      if (drawing.target || goal === undefined) {
        const left = glyphs.without(now, isPlayer);
        // The player may hide a changer or a teleporter, or stand where a wall has fallen.
        return left === now || glyphs.has(start, Wall) ? left : glyphs.scenery(start);
      }
      const bare = glyphs.without(start, (member) => member === goal);
      return glyphs.has(now, Pushable) ? glyphs.over(bare, goal) : bare;
    }),
  );
  return { ...drawing, [drawing.target || goal === undefined ? "target" : "map"]: rowsOf(aimed) };
}
