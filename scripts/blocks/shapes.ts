import type { Point } from "gridot";

/** Rows of a square, in which "." is empty and a letter names a kind of tile. */
export type Shape = readonly string[];

export const SHAPES: Readonly<Record<string, Shape>> = {
  I: ["....", "IIII", "....", "...."],
  J: ["J..", "JJJ", "..."],
  L: ["..L", "LLL", "..."],
  O: ["OO", "OO"],
  S: [".SS", "SS.", "..."],
  T: [".T.", "TTT", "..."],
  Z: ["ZZ.", ".ZZ", "..."],
};

/** After some quarter turns clockwise. */
export function turned(shape: Shape, quarters: number): Shape {
  if (quarters % 4 === 0) return shape;
  const once = shape.map((_, y) => shape.map((_row, x) => shape[shape.length - 1 - x][y]).join(""));
  return turned(once, quarters - 1);
}

/** The cells that a shape covers with its top left corner at `corner`. */
export function cellsOf(shape: Shape, corner: Point): Point[] {
  return shape.flatMap((row, y) =>
    [...row].flatMap((glyph, x) => (glyph === "." ? [] : { x: corner.x + x, y: corner.y + y })),
  );
}

/** Where a turned piece that does not fit may go instead, best first: off a wall, or up from the floor. */
export function kicksOf(shape: Shape): [across: number, down: number][] {
  const reaches = shape.length > 3 ? [1, 2] : [1];
  return [
    [0, 0],
    ...reaches.flatMap((far): [number, number][] => [
      [-far, 0],
      [far, 0],
      [0, -far],
    ]),
  ];
}
