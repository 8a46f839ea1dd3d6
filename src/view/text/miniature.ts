import { pieceText } from "./board.ts";
import type { Rect, TextCanvas } from "./canvas.ts";
import type { Span } from "./lines.ts";
import type { Picture } from "./picture.ts";
import { THEME } from "./theme.ts";

/** In the miniature a dot would fill its whole cell, and hide the shape of the walls. */
const SPECK = /^[\s·.]*$/;

/** Draws a whole board in half blocks, one for each cell, or for each square of cells if that is too large. */
export function drawMiniature(canvas: TextCanvas, picture: Picture, room: Rect): void {
  if (room.width < 1 || room.height < 1) return;
  const step = Math.ceil(Math.max(picture.width / room.width, picture.height / (2 * room.height)));
  const colorAt = (column: number, half: number): string | undefined => {
    const top = picture.at(column * step, half * step).at(-1);
    const { color = THEME.quiet.color, background } = top?.appearance ?? {};
    return background ?? (top && !SPECK.test(pieceText(top)) ? color : picture.floor.background);
  };
  const block = (column: number, row: number): Span => {
    const [upper, lower] = [colorAt(column, 2 * row), colorAt(column, 2 * row + 1)];
    if (!upper) return lower ? ["▄", { color: lower }] : " ";
    return upper === lower ? ["█", { color: upper }] : ["▀", { color: upper, background: lower }];
  };
  const [width, height] = [Math.ceil(picture.width / step), Math.ceil(picture.height / step / 2)];
  const [x, y] = [room.x + ((room.width - width) >> 1), room.y + ((room.height - height) >> 1)];
  const line = (row: number): Span[] => Array.from({ length: width }, (_, column) => block(column, row));
  for (let row = 0; row < height; row++) canvas.line(x, y + row, line(row));
}
