// Text on a sprite: a label, or a badge, which is a label on a plate.

import type { LabelData } from "../../../scene/art/pixel-schema.ts";
import { Bitmap } from "./bitmap.ts";
import { BLACK, CLEAR, type Colour, colourFor, darker, isLight, lighter, WHITE } from "./colours.ts";
import { ABOVE_LETTER, LETTER_HEIGHT, LINE_HEIGHT, lettering, outlined, textWidth } from "./font.ts";

/** Shares of the cell: the default height of a capital, and the most that a label may take, also at an edge. */
const SIZE = { label: 7 / 16, badge: 0.28, room: 0.86, atEdge: 0.4 };
const LONGEST_LABEL = 200;
const BADGE_COLOUR = "#c42b24";
/** From one line's capitals to the next one's. */
const LINE_STEP = LETTER_HEIGHT + 4;

/** Breaks a text at spaces into lines that are at most `width` wide, as far as its words allow. */
function wrapped(text: string, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(" ")) {
      const joined = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && textWidth(joined) <= width) lines[lines.length - 1] = joined;
      else lines.push(word);
    }
    return lines;
  });
}

const heightOf = (lines: readonly string[]): number => LETTER_HEIGHT + (lines.length - 1) * LINE_STEP;

/** The lines and the whole scale, at most `scale`, at which a text fits. Below 1, it has to be shrunk. */
function fitted(text: string, width: number, height: number, scale: number): [lines: string[], scale: number] {
  const lines = wrapped(text, width / scale);
  const most = Math.min(width / Math.max(...lines.map(textWidth)), height / heightOf(lines));
  return most >= scale ? [lines, scale] : scale > 1 ? fitted(text, width, height, scale - 1) : [lines, most];
}

/** The lines one above another, with as much room for tails below as for accents above. */
function block(lines: readonly string[], ink: Colour): Bitmap {
  const drawn = lines.map((line) => lettering(line, ink));
  const all = new Bitmap(Math.max(...drawn.map(({ width }) => width)), heightOf(lines) + 2 * ABOVE_LETTER);
  for (const [index, line] of drawn.entries()) all.paste(line, (all.width - line.width) >> 1, index * LINE_STEP);
  return all;
}

function onPlate(text: Bitmap, colour: Colour): Bitmap {
  const height = text.height - 2;
  const width = Math.max(text.width + 4, height);
  const isCorner = (x: number, y: number): boolean => Math.min(x, width - 1 - x) + Math.min(y, height - 1 - y) < 2;
  const plate = new Bitmap(width, height, (x, y) => (isCorner(x, y) ? CLEAR : colour));
  return plate.paste(text, (width - text.width) >> 1, -1);
}

/** The width of what a sprite has drawn across its middle, unless that is too little to write on. */
function bodyWidth(sprite: Bitmap): number {
  const row = sprite.pixels.subarray((sprite.height >> 1) * sprite.width).subarray(0, sprite.width);
  const drawn = row.findLastIndex(Boolean) + 1 - row.findIndex(Boolean);
  return 2 * drawn > sprite.width ? drawn : sprite.width;
}

export type PlacedLabel = readonly [drawn: Bitmap, left: number, top: number];

/** A label for `sprite`, whose cell is `cell` pixels wide. Without a colour, the ink is one that shows on its ground. */
export function placedLabel(
  sprite: Bitmap,
  label: LabelData,
  kind: "label" | "badge",
  cell: number,
  tint: Colour,
): PlacedLabel {
  const { text, at = kind === "badge" ? "top-right" : "center", size = SIZE[kind], color } = label;
  const { background = kind === "badge" ? BADGE_COLOUR : undefined } = label;
  const plate = background === undefined ? undefined : colourFor(background);
  // A label at the top or the bottom shrinks before it wraps over the whole sprite.
  const height = Math.min(sprite.height, cell * (/top|bottom/.test(at) ? Math.max(size, SIZE.atEdge) : SIZE.room));
  const width = SIZE.room * (at === "center" ? bodyWidth(sprite) : sprite.width);
  const wanted = Math.max(1, Math.round((size * cell) / LETTER_HEIGHT));
  const [lines, scale] = fitted(text.slice(0, LONGEST_LABEL), width, height, wanted);
  const across = at.includes("left") ? 0 : at.includes("right") ? 1 : 0.5;
  const down = at.includes("top") ? 0 : at.includes("bottom") ? 1 : 0.5;

  const ground = plate ?? sprite.at(sprite.width >> 1, sprite.height >> 1);
  // Away from the middle, or on a clear pixel, the ground could be anything.
  const hasRim = plate === undefined && (at !== "center" || (ground >>> 24 < 0x80 && color !== undefined));
  const plain = plate === undefined ? lighter(tint, 0.35) : WHITE;
  const ink = color ? colourFor(color) : hasRim ? WHITE : isLight(ground) ? darker(plate ?? tint, 0.8) : plain;
  let drawn = block(lines, ink);
  if (plate !== undefined) drawn = onPlate(drawn, plate);
  else if (hasRim) drawn = outlined(drawn, isLight(ink) ? BLACK : WHITE);
  // The room for accents may lie outside the sprite.
  const spare = plate === undefined ? (LINE_HEIGHT - LETTER_HEIGHT - 1) * scale : 0;
  drawn = scale < 1 ? drawn.shrunk(scale) : drawn.scaled(scale);
  const left = Math.floor(across * (sprite.width - drawn.width));
  return [drawn, left, Math.floor(down * (sprite.height - drawn.height + spare) - spare / 2)];
}
