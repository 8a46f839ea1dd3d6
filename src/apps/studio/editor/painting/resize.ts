import type { Point } from "../../../../base/direction.ts";
import { type Cells, cellsOf, type Drawing, neighborsOf, rowsOf, type Size, sizeOf, spread } from "./drawing.ts";
import type { Glyphs } from "./glyphs.ts";
import { box, type Change, isWonByTarget } from "./paint.ts";

/** Where a column or a row comes from. A new one takes only the walls of its `model`, if it has one. */
interface Line {
  readonly old?: number;
  readonly model?: number;
}

/** A tunnel or two does not stop an edge from being a frame. */
const FRAME_SHARE = 0.75;
const FIRST_SIZE = { width: 9, height: 7 };

const count = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Which edges are walls. Those stay edges, whatever happens inside them. */
function frameOf(map: Cells, glyphs: Glyphs): Record<"left" | "right" | "top" | "bottom", boolean> {
  const isFrame = (edge: string[] = []): boolean =>
    edge.length > 0 && edge.filter((glyph) => glyphs.isWall(glyph)).length >= edge.length * FRAME_SHARE;
  const column = (x: number): string[] => map.map((row) => row.at(x) ?? glyphs.floor);
  return { left: isFrame(column(0)), right: isFrame(column(-1)), top: isFrame(map[0]), bottom: isFrame(map.at(-1)) };
}

/** For each cell, whether walls shut it off from the board's edge. */
function enclosed(map: Cells, glyphs: Glyphs): boolean[][] {
  const inside = map.map((row) => row.map((glyph) => !glyphs.isWall(glyph)));
  const all = box({ x: 0, y: 0 }, { x: map[0].length - 1, y: map.length - 1 });
  const edge = all.filter((cell) => neighborsOf(cell).some(({ x, y }) => map[y]?.[x] === undefined));
  for (const { x, y } of spread(edge, (cell) => inside[cell.y]?.[cell.x])) inside[y][x] = false;
  return inside;
}

/** The map and the target made of the given lines. What was shut in by walls stays so. */
function rearranged(drawing: Drawing, columns: Line[], rows: Line[], glyphs: Glyphs): Drawing {
  const { floor, wall = floor } = glyphs;
  const before = cellsOf(drawing, "map", floor);
  const { left, right, top, bottom } = frameOf(before, glyphs);
  const modelIn = <T>(table: T[][], x: number, y: number): T | undefined =>
    table[rows[y]?.old ?? rows[y]?.model ?? -1]?.[columns[x]?.old ?? columns[x]?.model ?? -1];
  const fresh = (x: number, y: number): string => {
    const model = modelIn(before, x, y);
    if (model !== undefined) return glyphs.isWall(model) ? model : floor;
    const onSide = (left && x === 0) || (right && x === columns.length - 1);
    return onSide || (top && y === 0) || (bottom && y === rows.length - 1) ? wall : floor;
  };
  const [map, target] = [before, cellsOf(drawing, "target", floor)].map((cells) =>
    rows.map((row, y) => columns.map((column, x) => cells[row.old ?? -1]?.[column.old ?? -1] ?? fresh(x, y))),
  );
  const wasInside = enclosed(before, glyphs);
  const isInside = ({ x, y }: Point): boolean => modelIn(wasInside, x, y) === true;
  for (const cell of box({ x: 0, y: 0 }, { x: columns.length - 1, y: rows.length - 1 }).filter(isInside)) {
    const around = neighborsOf(cell);
    const isAtEdge = around.some(({ x, y }) => map[y]?.[x] === undefined);
    const gaps = isAtEdge ? [cell] : around.filter((next) => !isInside(next) && !glyphs.isWall(map[next.y][next.x]));
    for (const { x, y } of gaps) map[y][x] = target[y][x] = wall;
  }
  return { ...drawing, map: rowsOf(map), target: drawing.target && rowsOf(target) };
}

/** Grows or shrinks at the right and at the bottom. */
export const resize =
  (size: Partial<Size>): Change =>
  (drawing, { glyphs }) => {
    const { width, height } = sizeOf(drawing);
    const { right, bottom } = frameOf(cellsOf(drawing, "map", glyphs.floor), glyphs);
    const stretch = (old: number, wanted: number, isFramed: boolean): Line[] => {
      const keepsLast = isFramed && old > 1 && wanted > 1;
      return count(wanted).map((at) => {
        if (!keepsLast) return at < old ? { old: at } : {};
        return at === wanted - 1 ? { old: old - 1 } : at < old - 1 ? { old: at } : { model: old - 2 };
      });
    };
    const columns = stretch(width, size.width ?? width, right);
    return rearranged(drawing, columns, stretch(height, size.height ?? height, bottom), glyphs);
  };

/** Moves the picture by one cell. What leaves on one side comes back on the other. */
export const shift =
  (by: Point): Change =>
  (drawing, { glyphs }) => {
    const { width, height } = sizeOf(drawing);
    const { left, right, top, bottom } = frameOf(cellsOf(drawing, "map", glyphs.floor), glyphs);
    const roll = (length: number, step: number, keepsFirst: boolean, keepsLast: boolean): Line[] => {
      const first = Number(keepsFirst);
      const span = length - first - Number(keepsLast);
      return count(length).map((at) => ({
        old: at < first || at >= first + span ? at : first + ((at - first - step + span) % span),
      }));
    };
    return rearranged(drawing, roll(width, by.x, left, right), roll(height, by.y, top, bottom), glyphs);
  };

/** An empty room to start from, with a target if the rules want one. */
export function emptyRoom(glyphs: Glyphs): Pick<Drawing, "map" | "target"> {
  const { width, height } = FIRST_SIZE;
  const { floor, wall = floor } = glyphs;
  const map = count(height).map((y) =>
    y === 0 || y === height - 1 ? wall.repeat(width) : wall + floor.repeat(width - 2) + wall,
  );
  return isWonByTarget(glyphs) && glyphs.goal === undefined ? { map, target: map } : { map };
}
