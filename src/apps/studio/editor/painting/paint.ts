import type { Point } from "../../../../base/direction.ts";
import { Controlled } from "../../../../rules/common/controlled.ts";
import { Wall } from "../../../../rules/common/wall.ts";
import { Pushable } from "../../../../rules/push/pushable.ts";
import { cellsOf, type Drawing, type Rows, type RowsKey, rowsOf, spread } from "./drawing.ts";
import type { Glyphs } from "./glyphs.ts";
import type { Painter } from "./painter.ts";

/** An edit of a level. It is given the level as it is at that moment, since the disk may change it at any time. */
export type Change = (drawing: Drawing, painter: Painter) => Drawing;

export interface Mark extends Point {
  readonly glyph: string;
}

/** Puts glyphs on cells. The target's scenery follows the map's, so that a wall is drawn once. */
export const mark =
  (key: RowsKey, marks: readonly Mark[], how: "over" | "instead"): Change =>
  (drawing, painter) => {
    const { glyphs } = painter;
    const before = cellsOf(drawing, "map", glyphs.floor);
    const cells = cellsOf(drawing, key, glyphs.floor);
    const inside = marks.filter(({ x, y }) => cells[y]?.[x] !== undefined);
    for (const { x, y, glyph } of inside) {
      const unique = painter.partsOf(glyph).filter((part) => painter.changes(part) && glyphs.isUnique(part));
      for (const row of unique.length > 0 ? cells : [])
        for (const [at, old] of row.entries()) row[at] = painter.without(old, (part) => unique.includes(part));
      const erasesTarget = key === "target" && glyph === glyphs.floor;
      cells[y][x] = erasesTarget ? painter.scenery(before[y][x]) : painter[how](cells[y][x], glyph);
    }
    if (key === "target" || !drawing.target) return { ...drawing, [key]: rowsOf(cells) };
    const target = cellsOf(drawing, "target", glyphs.floor);
    for (const { x, y } of inside)
      if (target[y][x] === painter.scenery(before[y][x])) target[y][x] = painter.scenery(cells[y][x]);
    return { ...drawing, map: rowsOf(cells), target: rowsOf(target) };
  };

/** A glyph of which a map holds one, such as the hero, goes to the last of the cells. */
export const paint =
  (key: RowsKey, points: readonly Point[], glyph: string): Change =>
  (drawing, painter) => {
    const isUnique = painter.partsOf(glyph).some((part) => painter.glyphs.isUnique(part));
    const marks = (isUnique ? points.slice(-1) : points).map((point) => ({ ...point, glyph }));
    return mark(key, marks, "over")(drawing, painter);
  };

/** Paints the cells that are joined to `start`, and hold what it does on the painted layer. */
export const fill =
  (key: RowsKey, start: Point, glyph: string): Change =>
  (drawing, painter) => {
    const cells = cellsOf(drawing, key, painter.glyphs.floor);
    const partsAt = ({ x, y }: Point) => painter.partsOf(cells[y]?.[x]).filter((part) => painter.changes(part));
    const wanted = partsAt(start);
    const isAlike = (cell: Point): boolean => {
      const parts = cells[cell.y]?.[cell.x] === undefined ? undefined : partsAt(cell);
      return parts?.length === wanted.length && parts.every((part) => wanted.includes(part));
    };
    return paint(key, spread([start], isAlike).reverse(), glyph)(drawing, painter);
  };

/** Leaves no gap, however fast the pointer went. */
export function line(from: Point, to: Point): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const along = (start: number, end: number, step: number): number =>
    Math.round(start + ((end - start) * step) / (steps || 1));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: along(from.x, to.x, step),
    y: along(from.y, to.y, step),
  }));
}

export function box(from: Point, to: Point): Point[] {
  return line(from, { x: from.x, y: to.y }).flatMap((start) => line(start, { x: to.x, y: start.y }));
}

/** Whether the level has stones, and a way to say where they belong. */
export function canSetTarget(drawing: Drawing, glyphs: Glyphs): boolean {
  return drawing.target !== undefined || (glyphs.goal !== undefined && isWonByTarget(glyphs));
}

export const isWonByTarget = ({ scene }: Glyphs): boolean => scene.data.systems?.includes("match-target") ?? false;

export const addTarget: Change = (drawing, painter) => ({
  ...drawing,
  target: drawing.map.map((row) => row.replace(/./gs, (glyph) => painter.scenery(glyph))),
});

/** Makes `board` the position to reach: as the target, or else by moving the goals under its stones. */
export const setTarget =
  (board: Rows): Change =>
  (drawing, painter) => {
    const { glyphs } = painter;
    const { goal } = glyphs;
    const aimed = cellsOf(drawing, "map", glyphs.floor).map((row, y) =>
      row.map((start, x) => {
        const now = board[y][x];
        if (drawing.target || goal === undefined) {
          const left = painter.without(now, (part) => glyphs.has(part, Controlled));
          // The player may hide a changer or a teleporter, or stand where a wall has fallen.
          return left === now || glyphs.has(start, Wall) ? left : painter.scenery(start);
        }
        const bare = painter.without(start, (part) => part === goal);
        return glyphs.has(now, Pushable) ? painter.over(bare, goal) : bare;
      }),
    );
    return { ...drawing, [drawing.target || goal === undefined ? "target" : "map"]: rowsOf(aimed) };
  };
