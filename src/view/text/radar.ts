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

/** In cells, each way. A map that is coarser than this shows nothing of use, and is slow to make. */
const LARGEST_DOT = 3;

/**
 * A small map of a board that scrolls, 2 × 4 dots to a letter: a dot for each thing that is no wall, and a mark for
 * each actor; in a fog, also a dot for the ground that has been seen. It is empty if it would not fit.
 */
export function radar(picture: Picture, columns: number, rows: number): Line[] {
  const dot = Math.ceil(Math.max(picture.width / (2 * columns), picture.height / (4 * rows)));
  if (dot > LARGEST_DOT) return [];
  return Array.from({ length: Math.ceil(picture.height / (4 * dot)) }, (_, y) =>
    Array.from({ length: Math.ceil(picture.width / (2 * dot)) }, (_, x) => block(picture, x, y, dot)),
  );
}

function block(picture: Picture, column: number, row: number, dot: number): Span {
  const { focus, hasPlayer, isExplored } = picture;
  let dots = 0;
  let thing: Piece | undefined;
  let actor: Piece | undefined;
  for (let y = 4 * dot * row; y < 4 * dot * (row + 1); y++)
    for (let x = 2 * dot * column; x < 2 * dot * (column + 1); x++) {
      const bit = DOTS[Math.floor(y / dot) % 4][Math.floor(x / dot) % 2];
      if (isExplored && !isExplored(x, y)) continue;
      const top = picture.at(x, y).at(-1);
      if (isExplored && !top?.isWall) dots |= bit;
      if (!top || top.isWall || top.lookName === FLOOR_LOOK || pieceText(top).trim() === "") continue;
      if (hasPlayer && x === focus.x && y === focus.y) return ["@", { color: top.appearance.color, bold: true }];
      if (top.isActor) actor = top;
      [thing, dots] = [top, dots | bit];
    }
  if (actor) return ["●", { color: styleOf(actor.appearance).color }];
  return dots ? [String.fromCharCode(BRAILLE + dots), { color: thing?.appearance.color ?? THEME.quiet.color }] : " ";
}
