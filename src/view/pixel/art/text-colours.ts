import { framesOf } from "../../../scene/art/sprite-names.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { Appearance } from "../../../scene/schema.ts";
import type { Bitmap } from "./bitmap.ts";
import { type Colour, channelsOf, colourOf, darker, hexOf, lighter, parseColour, WHITE } from "./colours.ts";
import { paintSprite } from "./paint.ts";

type Colours = Pick<Appearance, "color" | "background">;

/** Text can be read on a background that differs by this much, summed over red, green and blue. */
const READABLE = 150;
/** Pixels darker than this are outlines, which would not show in a terminal. */
const OUTLINE = 180;

const known = new WeakMap<Scene, Map<unknown, Colours>>();

/** A look that gives no colours for text, with those of its sprite. */
export function withSpriteColours(scene: Scene, appearance: Appearance): Appearance {
  const { color, colorBy, background, tint, frames } = appearance;
  const sprite = frames ? framesOf(frames[0])[0] : appearance.sprite;
  if (!sprite || color || colorBy || background) return appearance;
  const ofScene = known.get(scene) ?? new Map<unknown, Colours>();
  known.set(scene, ofScene);
  const key = tint ? JSON.stringify([sprite, tint]) : sprite;
  if (!ofScene.has(key)) {
    const name = typeof sprite === "string" ? sprite.replaceAll("{facing}", "down") : sprite;
    const bitmap = paintSprite(scene, name, parseColour(tint) ?? WHITE);
    ofScene.set(key, bitmap ? coloursOf(bitmap) : {});
  }
  return { ...appearance, ...ofScene.get(key) };
}

const brightness = (colour: Colour): number => channelsOf(colour).reduce((sum, value) => sum + value);

/** A sprite that fills its cell gives a background, and the detail that stands out on it. Another gives its main colour. */
function coloursOf({ pixels }: Bitmap): Colours {
  const shown = pixels.filter((colour) => colour >>> 31);
  const ranked = commonest(shown);
  const [main] = ranked;
  if (main === undefined) return {};
  if (shown.length < pixels.length)
    return { color: hexOf(ranked.find((colour) => brightness(colour) > OUTLINE) ?? main) };
  const under = channelsOf(main);
  const standsOut = (colour: Colour): boolean =>
    channelsOf(colour).reduce((sum, value, index) => sum + Math.abs(value - under[index]), 0) > READABLE;
  const ink = ranked.find(standsOut) ?? (brightness(main) > 380 ? darker(main, 0.6) : lighter(main));
  return { background: hexOf(main), color: hexOf(ink) };
}

/** Like shades count as one colour, their mean. */
function commonest(pixels: Uint32Array): Colour[] {
  const groups = new Map<number, number[]>();
  for (const colour of pixels) {
    const sums = groups.get(colour & 0xe0e0e0) ?? [0, 0, 0, 0];
    for (const [index, value] of [...channelsOf(colour), 1].entries()) sums[index] += value;
    groups.set(colour & 0xe0e0e0, sums);
  }
  return [...groups.values()]
    .sort((a, b) => b[3] - a[3])
    .map(([red, green, blue, count]) => colourOf(red / count, green / count, blue / count, 0xff));
}
