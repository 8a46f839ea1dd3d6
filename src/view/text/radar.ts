import { FLOOR_LOOK } from "../sprites.ts";
import { pieceText, styleOf } from "./board.ts";
import type { Line, Span } from "./lines.ts";
import type { Picture, Piece } from "./picture.ts";
import { THEME } from "./theme.ts";

const BRAILLE = 0x2800;
/** The bit of each dot of a braille letter, by row and column. */
const DOTS = [
  [0x01, 0x08],
  [0x02, 0x10],
  [0x04, 0x20],
  [0x40, 0x80],
];

/**
 * A small map of a board that scrolls, 2 × 4 cells to a letter: a dot for each thing that is no wall, and a mark for
 * each actor; in a fog, also a dot for the ground that has been seen. It is empty if it would not fit.
 */
export function radar(picture: Picture, columns: number, rows: number): Line[] {
  const [width, height] = [Math.ceil(picture.width / 2), Math.ceil(picture.height / 4)];
  if (width > columns || height > rows) return [];
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => block(picture, x, y)));
}

function block(picture: Picture, column: number, row: number): Span {
  let dots = 0;
  let thing: Piece | undefined;
  let actor: Piece | undefined;
  for (const [dy, bits] of DOTS.entries())
    for (const [dx, bit] of bits.entries()) {
      const [x, y] = [2 * column + dx, 4 * row + dy];
      const top = picture.at(x, y).at(-1);
      if (picture.isExplored?.(x, y) && !top?.isWall) dots |= bit;
      if (!top || top.isWall || top.lookName === FLOOR_LOOK || pieceText(top).trim() === "") continue;
      if (x === picture.focus.x && y === picture.focus.y) return ["@", { color: top.appearance.color, bold: true }];
      if (top.isActor) actor = top;
      [thing, dots] = [top, dots | bit];
    }
  if (actor) return ["●", { color: styleOf(actor.appearance).color }];
  return dots ? [String.fromCharCode(BRAILLE + dots), { color: thing?.appearance.color ?? THEME.quiet.color }] : " ";
}
