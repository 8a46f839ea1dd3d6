// The keys of a scene that say how it looks and sounds in a browser or a picture. docs/making/art.md explains them.

import * as z from "zod/mini";
import { LIMITS } from "../../base/limits.ts";
import { byName, exactly, options, texts } from "../json/shapes.ts";
import { barShape } from "./text-schema.ts";

export const LARGEST_SPRITE = 128;
const LARGEST_PICTURE = 4096;

const between = (least: number, most: number) => z.number().check(z.gte(least), z.lte(most));
const colour = z.string().check(z.regex(/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i, 'must be a colour like "#ffcc00"'));
const rows = z.array(z.string().check(z.maxLength(LARGEST_SPRITE))).check(z.minLength(1), z.maxLength(LARGEST_SPRITE));
const pixels = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));
const pair = (part: z.ZodMiniType<number>) => z.array(part).check(z.length(2, "must be two numbers, across and down"));
const size = (most: number) => z.union([pixels(1, most), pair(pixels(1, most))]);
const offset = pair(pixels(-LARGEST_PICTURE, LARGEST_PICTURE));
const flip = z.string().check(z.regex(/^(?:d?x?y?|yx)$/, 'must be "x", "y" or "xy", after a "d" for the diagonal'));
/** Rows of pixels, the name of one of the scene's `sprites`, a file or a sheet's cell; or one of those with changes. */
export const spriteShape = z.union([
  z.string(),
  rows,
  exactly({
    sprite: z.union([z.string(), rows]),
    crop: z.optional(z.array(pixels(0, LARGEST_PICTURE)).check(z.length(4, "must be left, top, width and height"))),
    size: z.optional(size(LARGEST_PICTURE)),
    multiply: z.optional(colour),
    flip: z.optional(flip),
  }),
]);
const sprite = spriteShape;
const frames = z.array(sprite).check(z.minLength(1));

const sound = exactly({
  wave: z.optional(z.enum(["square", "triangle", "sawtooth", "sine"])),
  pitches: z.array(between(0, 20_000)).check(z.minLength(1), z.maxLength(256)),
  seconds: between(0.01, 10),
  glide: z.optional(z.boolean()),
  look: z.optional(z.string()),
});

const clip = exactly({ file: z.string(), volume: z.optional(between(0, 1)), look: z.optional(z.string()) });

const sheet = exactly({
  file: z.string(),
  size: size(LARGEST_PICTURE),
  margin: z.optional(pixels(0, LARGEST_PICTURE)),
  spacing: z.optional(pixels(0, LARGEST_PICTURE)),
  transparent: z.optional(colour),
});

const durations = z.array(between(0, 3600)).check(z.minLength(1));
const fps = between(0.1, 60);

/** A layer of pictures that has no effect on the rules. */
const scenery = exactly({
  /** A picture that is `for` a kind of tile shows in place of that tile, and only while the cell holds it. */
  pictures: byName(options({ sprite, frames, fps, durations, flip, offset, for: z.string() })),
  rows: texts,
  layer: z.optional(z.number()),
  opacity: z.optional(between(0, 1)),
  tint: z.optional(colour),
  offset: z.optional(offset),
  order: z.optional(z.enum(["right-down", "right-up", "left-down", "left-up"])),
});

const tintOrField = z
  .string()
  .check(
    z.regex(/^(#([\da-f]{3}){1,2}|\{[\w.]+\})$/i, 'must be a colour like "#ffcc00", or a field like "{pushable.kind}"'),
  );

const label = exactly({
  text: z.string(),
  at: z.optional(
    z.enum(["center", "top", "bottom", "left", "right", "top-left", "top-right", "bottom-left", "bottom-right"]),
  ),
  /** The height of a capital, as a share of the cell's. */
  size: z.optional(between(0.05, 1)),
  color: z.optional(colour),
  background: z.optional(colour),
});

/** What a signal shows. A script's effects have the same keys. */
const effect = options({
  frames,
  look: z.string(),
  text: z.string(),
  flash: z.union([z.boolean(), colour]),
  shake: z.union([z.boolean(), between(0, 10)]),
  particles: pixels(0, 200),
  fade: z.enum(["in", "out"]),
  color: colour,
  seconds: between(0.01, 10),
});

export type EffectData = z.infer<typeof effect>;
export type LabelData = z.infer<typeof label>;
export type ClipData = z.infer<typeof clip>;
export type SheetData = z.infer<typeof sheet>;
export type SceneryData = z.infer<typeof scenery>;
export type SpriteData = z.infer<typeof sprite>;
export type SoundData = z.infer<typeof sound>;

/** Keys of a look. */
export const pixelLookShape = {
  sprite,
  frames,
  fps,
  durations,
  flip,
  offset,
  animate: z.enum(["always", "moving"]),
  overlay: sprite,
  facing: z.enum(["rotate", "mirror", "fixed"]),
  join: z.enum(["outline", "block"]),
  tint: tintOrField,
  label: z.union([z.string(), label]),
  badge: z.union([z.string(), label]),
  bar: exactly({ ...barShape, at: z.optional(z.enum(["top", "bottom"])), hideFull: z.optional(z.boolean()) }),
  slide: z.boolean(),
  on: byName(effect),
};

/** Keys at the top of a scene. */
export const pixelSceneShape = {
  tileSize: size(512),
  background: colour,
  palette: byName(colour),
  sheets: byName(sheet),
  sprites: byName(sprite),
  scenery: z.array(scenery),
  camera: options({ size: pair(pixels(1, LIMITS.boardSide)), mode: z.enum(["follow", "flick"]), follows: texts }),
  sounds: byName(z.union([z.string(), sound, clip]) as unknown as typeof sound),
  effects: byName(effect),
  music: z.union([z.string(), clip]),
};
