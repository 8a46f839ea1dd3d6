import type { Point } from "../../../../base/direction.ts";
import { cellsOf, type Drawing, type Rows, type RowsKey, rowsOf, type Size } from "./drawing.ts";
import { box, type Change, mark } from "./paint.ts";

export interface Area extends Point, Size {}

export function areaBetween(a: Point, b: Point): Area {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.max(a.x, b.x) - x + 1, height: Math.max(a.y, b.y) - y + 1 };
}

export const holds = (area: Area, { x, y }: Point): boolean =>
  x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;

/** What lies off the board comes as floor. */
export function rowsIn(drawing: Drawing, key: RowsKey, { x, y, width, height }: Area, floor: string): string[] {
  const cells = cellsOf(drawing, key, floor);
  const row = (dy: number): string[] => Array.from({ length: width }, (_, dx) => cells[y + dy]?.[x + dx] ?? floor);
  return rowsOf(Array.from({ length: height }, (_, dy) => row(dy)));
}

export const erase =
  (key: RowsKey, area: Area): Change =>
  (drawing, painter) => {
    const cells = box(area, { x: area.x + area.width - 1, y: area.y + area.height - 1 });
    const marks = cells.map((cell) => ({ ...cell, glyph: painter.glyphs.floor }));
    return mark(key, marks, "instead")(drawing, painter);
  };

/** What falls off the board is left out. */
export function stamp(key: RowsKey, rows: Rows, at: Point): Change {
  const marks = rows.flatMap((row, y) => row.split("").map((glyph, x) => ({ x: at.x + x, y: at.y + y, glyph })));
  return mark(key, marks, "instead");
}

export const move =
  (key: RowsKey, area: Area, to: Point): Change =>
  (drawing, painter) =>
    stamp(key, rowsIn(drawing, key, area, painter.glyphs.floor), to)(erase(key, area)(drawing, painter), painter);
