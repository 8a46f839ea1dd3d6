// The keys of a scene that say how it looks and sounds in a browser or a picture. docs/making/art.md explains them.

import * as z from "zod/mini";
import { byName, exactly } from "../json/shapes.ts";

export const LARGEST_SPRITE = 128;

const between = (least: number, most: number) => z.number().check(z.gte(least), z.lte(most));
const colour = z.string().check(z.regex(/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i, 'must be a colour like "#ffcc00"'));
const rows = z.array(z.string().check(z.maxLength(LARGEST_SPRITE))).check(z.minLength(1), z.maxLength(LARGEST_SPRITE));
/** Rows of pixels, or the name of one of the scene's `sprites`. */
const sprite = z.union([z.string(), rows]);
const frames = z.array(sprite).check(z.minLength(1));

const sound = exactly({
  wave: z.optional(z.enum(["square", "triangle", "sawtooth", "sine"])),
  pitches: z.array(between(0, 20_000)).check(z.minLength(1), z.maxLength(256)),
  seconds: between(0.01, 10),
  glide: z.optional(z.boolean()),
  look: z.optional(z.string()),
});

export type SpriteData = z.infer<typeof sprite>;
export type SoundData = z.infer<typeof sound>;

/** Keys of a look. */
export const pixelLookShape = {
  sprite,
  frames,
  fps: between(0.1, 60),
  animate: z.enum(["always", "moving"]),
  overlay: sprite,
  facing: z.enum(["rotate", "mirror", "fixed"]),
  join: z.enum(["outline", "block"]),
  tint: z
    .string()
    .check(
      z.regex(
        /^(#([\da-f]{3}){1,2}|\{[\w.]+\})$/i,
        'must be a colour like "#ffcc00", or a field like "{pushable.kind}"',
      ),
    ),
  label: z.string(),
  slide: z.boolean(),
  on: byName(exactly({ frames, seconds: between(0.01, 10) })),
};

/** Keys at the top of a scene. */
export const pixelSceneShape = {
  tileSize: z.int().check(z.gte(4), z.lte(64)),
  background: colour,
  palette: byName(colour),
  sprites: byName(rows),
  sounds: byName(sound),
};
