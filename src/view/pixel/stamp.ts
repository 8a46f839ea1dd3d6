// A stage draws by stamping bitmaps. A canvas and a picture file each have their own way to do that.

import type { Pose } from "../timeline/animation.ts";
import { Bitmap } from "./art/bitmap.ts";
import { type Colour, mix, multiply } from "./art/colours.ts";

/** About the bitmap's middle. */
export type Transform = Pick<Pose, "scaleX" | "scaleY" | "rotation">;

/** Puts a bitmap's corner at a place, in the art's pixels. The place need not be whole. */
export type Stamp = (bitmap: Bitmap, x: number, y: number, opacity: number, transform?: Transform) => void;

/** Half the width and height of the upright box around a transformed rectangle. */
export function halfBoxOf(width: number, height: number, { scaleX, scaleY, rotation }: Transform): [number, number] {
  const [across, down] = [Math.abs(width * scaleX) / 2, Math.abs(height * scaleY) / 2];
  const [cos, sin] = [Math.abs(Math.cos(rotation)), Math.abs(Math.sin(rotation))];
  return [across * cos + down * sin, across * sin + down * cos];
}

/** Colours are rounded to 16 levels a channel, so that a tween does not make a new bitmap for every frame. */
const coarse = (colour: Colour): Colour => (((colour & 0xf0f0f0f0) >>> 4) * 0x11) >>> 0;

const recoloured = new WeakMap<Bitmap, Map<number, Bitmap>>();
const MOST_RECOLOURED = 256;

function withColours(bitmap: Bitmap, key: number, change: (colour: Colour) => Colour): Bitmap {
  const known = recoloured.get(bitmap) ?? new Map<number, Bitmap>();
  if (known.size > MOST_RECOLOURED) known.clear();
  const result = known.get(key) ?? bitmap.recoloured(change);
  recoloured.set(bitmap, known.set(key, result));
  return result;
}

/** A bitmap with a pose's tint and flash. */
export function coloured(bitmap: Bitmap, pose: Pose): Bitmap {
  const [tint, flash] = [pose.tint, pose.flash].map((colour) => colour && coarse(colour));
  const tinted = tint ? withColours(bitmap, -tint, (colour) => multiply(colour, tint)) : bitmap;
  return flash ? withColours(tinted, flash, (colour) => colour && mix(colour, flash, (flash >>> 24) / 0xff)) : tinted;
}

const DOT = new Bitmap(1, 1);

/** Fills a rectangle around a point with the opaque form of a colour. */
export function stampBox(stamp: Stamp, colour: Colour, x: number, y: number, size: number[], opacity: number): void {
  const opaque = (colour | 0xff000000) >>> 0;
  const transform = { scaleX: size[0], scaleY: size[1], rotation: 0 };
  stamp(
    withColours(DOT, opaque, () => opaque),
    x - 0.5,
    y - 0.5,
    opacity,
    transform,
  );
}
