import type { Point } from "../../../base/direction.ts";
import { type Drawing, sizeOf } from "./drawing.ts";
import type { Glyphs } from "./glyphs.ts";
import { cellsOf, isWonByTarget, rowsOf } from "./paint.ts";

const NEW = -1;
/** A tunnel or two does not stop an edge from being a frame. */
const FRAME_SHARE = 0.75;
const FIRST_SIZE = { width: 9, height: 7 };

const count = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Which edges are walls. Those stay edges, whatever happens inside them. */
function frameOf(drawing: Drawing, glyphs: Glyphs): Record<"left" | "right" | "top" | "bottom", boolean> {
  const map = cellsOf(drawing, "map", glyphs.floor);
  const isFrame = (edge: string[] = []): boolean =>
    edge.length > 0 && edge.filter((glyph) => glyphs.isWall(glyph)).length >= edge.length * FRAME_SHARE;
  const column = (x: number): string[] => map.map((row) => row.at(x) ?? glyphs.floor);
  return { left: isFrame(column(0)), right: isFrame(column(-1)), top: isFrame(map[0]), bottom: isFrame(map.at(-1)) };
}

/** Both layers with their columns and rows taken from the given old ones, or NEW. */
function rearranged(drawing: Drawing, columns: number[], rows: number[], glyphs: Glyphs): Drawing {
  const { left, right, top, bottom } = frameOf(drawing, glyphs);
  const fresh = (x: number, y: number): string => {
    const onSide = (left && x === 0) || (right && x === columns.length - 1);
    const onFrame = onSide || (top && y === 0) || (bottom && y === rows.length - 1);
    return (onFrame ? glyphs.wall : undefined) ?? glyphs.floor;
  };
  const [map, target] = (["map", "target"] as const).map((layer) => {
    const old = cellsOf(drawing, layer, glyphs.floor);
    return rowsOf(rows.map((oldY, y) => columns.map((oldX, x) => old[oldY]?.[oldX] ?? fresh(x, y))));
  });
  return { ...drawing, map, target: drawing.target && target };
}

/** Grows or shrinks at the right and at the bottom. */
export function resize(drawing: Drawing, size: { width: number; height: number }, glyphs: Glyphs): Drawing {
  const { width, height } = sizeOf(drawing);
  const { right, bottom } = frameOf(drawing, glyphs);
  const stretch = (old: number, wanted: number, keepsLast: boolean): number[] => {
    const moved = keepsLast && old > 1 && wanted > 1 ? old - 1 : undefined;
    return count(wanted).map((at) => (at === wanted - 1 ? moved : undefined) ?? (at < (moved ?? old) ? at : NEW));
  };
  return rearranged(drawing, stretch(width, size.width, right), stretch(height, size.height, bottom), glyphs);
}

/** Moves the picture by one cell. What leaves on one side comes back on the other. */
export function shift(drawing: Drawing, by: Point, glyphs: Glyphs): Drawing {
  const { width, height } = sizeOf(drawing);
  const { left, right, top, bottom } = frameOf(drawing, glyphs);
  const roll = (length: number, step: number, keepsFirst: boolean, keepsLast: boolean): number[] => {
    const first = Number(keepsFirst);
    const span = length - first - Number(keepsLast);
    return count(length).map((at) =>
      at < first || at >= first + span ? at : first + ((at - first - step + span) % span),
    );
  };
  return rearranged(drawing, roll(width, by.x, left, right), roll(height, by.y, top, bottom), glyphs);
}

/** An empty room to start from, with a target if the rules want one. */
export function emptyRoom(drawing: Drawing, glyphs: Glyphs): Drawing {
  const { width, height } = FIRST_SIZE;
  const { floor, wall = floor } = glyphs;
  const map = count(height).map((y) =>
    y === 0 || y === height - 1 ? wall.repeat(width) : wall + floor.repeat(width - 2) + wall,
  );
  return { ...drawing, map, target: isWonByTarget(glyphs) && glyphs.goal === undefined ? map : undefined };
}
