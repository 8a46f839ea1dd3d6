import type { Point } from "../../base/direction.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Appearance } from "../../scene/schema.ts";
import { channelsOf, parseColour } from "../pixel/art/colours.ts";
import { FLOOR_LOOK } from "../sprites.ts";
import type { Rect, TextCanvas } from "./canvas.ts";
import { type Style, widthOf } from "./lines.ts";
import { largeTextOf, type Picture, type Piece } from "./picture.ts";
import { THEME } from "./theme.ts";
import { outlineAt } from "./walls.ts";

/** The rows of a cell. It has twice as many columns, which makes it square. */
export type Scale = 1 | 2;

const DEFAULT_RATE = 4;
export const SOLID = "██";
const LEAST_CONTRAST = 0.35;
const SPOT = "▪";
const FILL = /^([ ▀-▟])\1$/;

/** Whether the scene's art has been drawn for cells of two rows, or has values that may need their width. */
export function hasLargeArt({ data, isRealTime }: Scene): boolean {
  const looks = Object.values(data.looks ?? {});
  const isLarge = (look: Appearance): boolean => largeTextOf(look) !== undefined;
  const scales = (look: Appearance): boolean =>
    !look.joined && (isLarge(look) || FILL.test(String(look.text ?? SOLID)));
  return !isRealTime && looks.some(isLarge) && looks.every(scales);
}

const beat = ({ textRate = DEFAULT_RATE }: Appearance, seconds: number): number => Math.floor(seconds * textRate);

/** The two columns of a look at a moment. */
export function textOf(appearance: Appearance, fallback: string, seconds = 0): string {
  const { text = fallback } = appearance;
  return typeof text === "string" ? text : text[beat(appearance, seconds) % text.length];
}

export function pieceText({ appearance, glyph, isWall }: Piece, seconds = 0): string {
  // A sprite that leaves the ground showing has given a colour, but perhaps no glyph.
  const mark = glyph.trim() === "" && appearance.color ? SPOT : glyph;
  if (appearance.background) return textOf(appearance, glyph === "." ? " " : glyph, seconds);
  return textOf(appearance, isWall && glyph === "#" ? SOLID : mark, seconds);
}

/** A bare glyph leaves a column for that of the thing under it, such as the goal under a crate. */
function stackText(pieces: readonly Piece[], seconds: number): string {
  const [top, under] = pieces.slice(-2).reverse();
  const isBare = ({ appearance, lookName }: Piece): boolean =>
    appearance.text === undefined && !appearance.background && lookName !== FLOOR_LOOK;
  return pieceText(top, seconds) + (under && isBare(top) && isBare(under) ? pieceText(under) : "");
}

export function styleOf(appearance: Appearance, seconds = 0, background = appearance.background): Style {
  const { color, blinkColor, inverse } = appearance;
  return { color: blinkColor && beat(appearance, seconds) % 2 ? blinkColor : color, background, inverse };
}

/** From 0 to 1, as the eye sees it. */
function lightnessOf(color: string): number {
  const [red, green, blue] = channelsOf(parseColour(color) ?? 0);
  return (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
}

/** A thin letter is lost on a ground that is about as light, so there its colour fills the cell instead. */
function legible(style: Style): Style {
  const { color, background } = style;
  if (!color || !background || Math.abs(lightnessOf(color) - lightnessOf(background)) > LEAST_CONTRAST) return style;
  return { ...style, color: lightnessOf(color) > 0.5 ? "#000000" : "#ffffff", background: color };
}

function enlarged(text: string, { largeText }: Appearance): readonly string[] {
  return largeText ?? (FILL.test(text) ? [text + text, text + text] : [` ${text}`, ""]);
}

/** Draws `pieces` at `cell`, which may lie a few columns or rows from a whole one. */
export function drawCell(
  canvas: TextCanvas,
  picture: Picture,
  cell: Point,
  view: View,
  pieces: readonly Piece[],
  isMarked = false,
): void {
  const { scale, seconds } = view;
  const place = placeOf(view, cell);
  const top = pieces.at(-1);
  const appearance = top?.appearance ?? picture.floor;
  let text = top ? stackText(pieces, seconds) : textOf(appearance, "", seconds);
  if (top && appearance.joined) text = outlineAt(picture, Math.round(cell.x), Math.round(cell.y), top.lookName);
  const ground = pieces.findLast((piece) => piece.appearance.background)?.appearance ?? picture.floor;
  const given = styleOf(appearance, seconds, ground.background);
  const isThin = top && !top.isRemembered && appearance !== ground && appearance.text === undefined && text !== SOLID;
  const plain = isThin ? legible(given) : given;
  const style = isMarked ? { ...THEME.selected, inverse: !plain.inverse } : plain;
  const rows = scale === 1 ? [text] : enlarged(text, appearance);
  const columns = 2 * scale;
  for (const [row, part] of rows.entries()) {
    const padded = part + " ".repeat(Math.max(0, columns - widthOf(part)));
    canvas.write(place.x, place.y + row, padded, style, place.x + columns);
  }
}

/** Which cells of a board show, and where. */
export interface View {
  /** On the screen. */
  readonly area: Rect;
  /** In the picture. */
  readonly cells: Rect;
  /** The picture's place in the board. */
  readonly corner: Point;
  readonly scale: Scale;
  /** The time, for animations. */
  readonly seconds: number;
}

/** The board in the middle of `room`. If it does not fit, the part around its focus. */
export function viewOf(picture: Picture, room: Rect, scale: Scale = 1, seconds = 0): View {
  const width = Math.max(0, Math.min(picture.width, Math.floor(room.width / (2 * scale))));
  const height = Math.max(0, Math.min(picture.height, Math.floor(room.height / scale)));
  const around = (focus: number, shown: number, all: number): number =>
    Math.max(0, Math.min(focus - (shown >> 1), all - shown));
  const x = around(picture.focus.x, width, picture.width);
  const y = around(picture.focus.y, height, picture.height);
  const size = { width: width * 2 * scale, height: height * scale };
  const area = {
    x: room.x + ((room.width - size.width) >> 1),
    y: room.y + ((room.height - size.height) >> 1),
    ...size,
  };
  return { area, cells: { x, y, width, height }, corner: picture.corner, scale, seconds };
}

/** The top left of a cell on the screen. */
export function placeOf({ area, cells, scale }: View, { x, y }: Point): Point {
  return { x: area.x + (x - cells.x) * 2 * scale, y: area.y + (y - cells.y) * scale };
}

/** The board's cell at a place on the screen, if one shows there. */
export function cellAt({ area, cells, corner, scale }: View, { x, y }: Point): Point | undefined {
  const [across, down] = [Math.floor((x - area.x) / (2 * scale)), Math.floor((y - area.y) / scale)];
  const shows = across >= 0 && down >= 0 && across < cells.width && down < cells.height;
  return shows ? { x: corner.x + cells.x + across, y: corner.y + cells.y + down } : undefined;
}

export const showsAll = ({ cells }: View, { width, height }: Picture): boolean =>
  cells.width === width && cells.height === height;

/** `marked` is the board's cell under the pointer. */
export function drawBoard(canvas: TextCanvas, picture: Picture, view: View, marked?: Point): void {
  const { cells, corner } = view;
  for (let y = cells.y; y < cells.y + cells.height; y++)
    for (let x = cells.x; x < cells.x + cells.width; x++)
      drawCell(
        canvas,
        picture,
        { x, y },
        view,
        picture.at(x, y),
        corner.x + x === marked?.x && corner.y + y === marked.y,
      );
}
