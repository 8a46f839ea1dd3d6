// Draws marked cells and the ghosts of a preview on a stage.

import type { Point } from "../../base/direction.ts";
import type { MarkedCell, MarkShape } from "../../tree/marks.ts";
import { type Highlights, MARK_COLOR } from "../highlights.ts";
import type { Spark } from "../timeline/animation.ts";
import { Bitmap } from "./art/bitmap.ts";
import { CLEAR, type Colour, colourFor, darker, lighter, withOpacity } from "./art/colours.ts";
import type { SpriteCache } from "./art/sprite-cache.ts";
import type { Stamp } from "./stamp.ts";

const GHOST_OPACITY = 0.6;
/** In cells. */
const TEXT_SIZE = 0.5;
/** A mark has at least this many pixels along a cell, however coarse the art is. */
const LEAST_PIXELS = 16;

/** The colour of each shape at a point of a cell, where x and y go from -1 to 1. */
const SHAPES: Record<MarkShape, (x: number, y: number, colour: Colour) => Colour> = {
  fill(x, y, colour) {
    const reach = Math.max(Math.abs(x), Math.abs(y));
    return withOpacity(colour, reach > 0.88 ? 0.6 : 0.3);
  },
  frame(x, y, colour) {
    const reach = Math.max(Math.abs(x), Math.abs(y));
    return reach > 0.75 ? colour : CLEAR;
  },
  dot(x, y, colour) {
    const reach = Math.hypot(x, y);
    return reach < 0.22 ? colour : reach < 0.36 ? withOpacity(darker(colour, 0.9), 0.6) : CLEAR;
  },
  cross(x, y, colour) {
    const offDiagonal = Math.abs(Math.abs(x) - Math.abs(y));
    if (Math.abs(x) + Math.abs(y) > 1.4 || offDiagonal > 0.3) return CLEAR;
    return offDiagonal < 0.15 && Math.abs(x) + Math.abs(y) < 1.25 ? colour : darker(colour, 0.9);
  },
};

function markPicture(spriteCache: SpriteCache, { shape, color = MARK_COLOR }: MarkedCell): Bitmap {
  return spriteCache.cached(`mark ${shape} ${color}`, () => {
    const density = Math.ceil(LEAST_PIXELS / Math.min(spriteCache.tile, spriteCache.tileHeight));
    const [width, height] = [spriteCache.tile * density, spriteCache.tileHeight * density];
    const colour = colourFor(String(color));
    const paint = (x: number, y: number): Colour =>
      SHAPES[shape]((2 * x + 1 - width) / width, (2 * y + 1 - height) / height, colour);
    return Object.assign(new Bitmap(width, height, paint), { density });
  });
}

export function drawHighlights(
  { marks, preview }: Highlights,
  spriteCache: SpriteCache,
  zoom: number,
  stamp: Stamp,
): void {
  const drawMark = (mark: MarkedCell): void =>
    stamp(markPicture(spriteCache, mark), mark.x * spriteCache.tile, mark.y * spriteCache.tileHeight, 1);
  marks.forEach(drawMark);
  if (!preview) return;
  preview.marks.forEach(drawMark);
  for (const ghost of preview.faintCopies) {
    const [frame] = spriteCache.frames(preview.tree, { ...ghost, zoom });
    const { appearance, x, y } = ghost;
    stamp(frame, spriteCache.leftOf(frame, appearance, x), spriteCache.topOf(frame, appearance, y), GHOST_OPACITY);
  }
}

/** The cells whose rim is drawn on. A preview's faint copy or cross is meant to cover what is there. */
export function rimmedCells({ marks, cursor, preview }: Highlights): Point[] {
  const covered = [...(preview?.faintCopies ?? []), ...(preview?.marks.filter(({ shape }) => shape === "cross") ?? [])];
  return [...marks.filter(({ shape }) => shape === "frame" || shape === "fill"), ...(cursor ? [cursor] : [])].filter(
    (cell) => !covered.some(({ x, y }) => x === cell.x && y === cell.y),
  );
}

/** The texts of the marks and of the preview, in the form of floating texts that stand still. */
export function highlightTexts({ marks, preview }: Highlights): Spark[] {
  const written = marks.flatMap(({ x, y, text, color = MARK_COLOR }): Spark[] => {
    if (text === undefined) return [];
    return [{ x, y, text: String(text), color: lighter(colourFor(String(color)), 0.7), opacity: 1, size: TEXT_SIZE }];
  });
  return [...written, ...(preview?.texts ?? [])];
}
