// The changes that a scene can make to a sprite.

import type { SpriteData } from "../../../scene/art/pixel-schema.ts";
import { sizeOf } from "../../../scene/art/sprite-names.ts";
import { Bitmap } from "./bitmap.ts";
import { colourFor, multiply } from "./colours.ts";

export function changed(
  whole: Bitmap,
  { crop, size, multiply: tint, flip }: Exclude<SpriteData, string | string[]>,
): Bitmap {
  let bitmap = whole;
  if (crop)
    bitmap = new Bitmap(Math.max(1, crop[2]), Math.max(1, crop[3]), (x, y) => whole.at(crop[0] + x, crop[1] + y));
  if (size) bitmap = resized(bitmap, sizeOf(size));
  if (tint) {
    const factor = colourFor(tint);
    bitmap = bitmap.recoloured((colour) => multiply(colour, factor));
  }
  return bitmap.flipped(flip);
}

/** Each pixel is taken from the nearest one. */
function resized(bitmap: Bitmap, { width, height }: ReturnType<typeof sizeOf>): Bitmap {
  return new Bitmap(width, height, (x, y) =>
    bitmap.at(Math.floor(((x + 0.5) * bitmap.width) / width), Math.floor(((y + 0.5) * bitmap.height) / height)),
  );
}
