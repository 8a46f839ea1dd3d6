import { pieceText } from "./board.ts";
import type { Line, Span } from "./lines.ts";
import type { Picture } from "./picture.ts";
import { THEME } from "./theme.ts";

/** A dot or a crumb would drown the walls if it filled its cell. */
const SPECK = /^[\s·.]*$/;

/** A whole board in half blocks, one for each cell, or for each square of cells if that is too large. */
export function miniature(picture: Picture, columns: number, rows: number): Line[] {
  const step = Math.max(Math.ceil(picture.width / columns), Math.ceil(picture.height / (2 * rows)));
  const colorAt = (column: number, half: number): string | undefined => {
    const top = picture.at(column * step, half * step).at(-1);
    const { color = THEME.quiet.color, background } = top?.appearance ?? {};
    return background ?? (top && !SPECK.test(pieceText(top)) ? color : undefined);
  };
  const block = (column: number, row: number): Span => {
    const [upper, lower] = [colorAt(column, 2 * row), colorAt(column, 2 * row + 1)];
    if (!upper) return lower ? ["▄", { color: lower }] : " ";
    return upper === lower ? ["█", { color: upper }] : ["▀", { color: upper, background: lower }];
  };
  return Array.from({ length: Math.ceil(picture.height / step / 2) }, (_, row) =>
    Array.from({ length: Math.ceil(picture.width / step) }, (_, column) => block(column, row)),
  );
}
