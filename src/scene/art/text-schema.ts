// The keys of a scene that say how it is shown as text: in a terminal, a menu or another language.

import * as z from "zod/mini";
import { byName, exactly, texts } from "../json/shapes.ts";

const color = z.string().check(z.regex(/^#([\da-f]{3}){1,2}$/i, 'must be a colour such as "#fc0" or "#ffcc00"'));
const oneOrMore = z.union([z.string(), texts.check(z.minLength(1))]);

/** Keys of a look. */
export const textLookShape = {
  /** A cell in a terminal, two columns wide. A list is the frames of an animation. */
  text: oneOrMore,
  /** A cell where there is room: two rows of four columns. */
  largeText: texts.check(z.length(2, "must be two rows of text")),
  /** Frames of `text` a second. */
  textRate: z.number().check(z.gte(0.1), z.lte(60)),
  color,
  background: color,
  /** A field, each of whose values gets a colour of its own. */
  colorBy: z.string(),
  /** Takes turns with `color`. */
  blinkColor: color,
  /** Dark text on the colour. */
  inverse: z.boolean(),
  /** Neighbours of this look are drawn as one outline. */
  joined: z.boolean(),
};

/** Stops the clock of a real-time game for a moment. It is no part of the rules. */
const hold = exactly({
  /** Signals, or "start". */
  on: oneOrMore,
  /** The name of the node that must emit the signal. */
  from: z.optional(z.string()),
  seconds: z.number().check(z.gte(0), z.lte(10)),
  /** `{0}` is the signal's first argument. */
  message: z.optional(z.string()),
  /** The emitter plays this look's frames once, on the board as it was at the signal. */
  look: z.optional(z.string()),
});

export const barShape = { value: z.string(), max: z.string(), color: z.optional(color) };
const bar = exactly(barShape);

export type BarData = z.infer<typeof bar>;
export type HoldData = z.infer<typeof hold>;

/** Keys at the top of a scene. */
export const textSceneShape = {
  description: z.string(),
  /** The place of a shipped game in the main menu. */
  order: z.number(),
  /** The name of the `state` value that goes on the scoreboard. */
  score: z.string(),
  /** By `state` name: a look that is drawn that many times in place of the number. */
  icons: byName(z.string()),
  /** By group, then by label: the bars that each node of the group gets. */
  bars: byName(byName(bar)),
  holds: byName(hold),
  /** Printed lines, with holes such as `{0}`, that a screen with a board leaves out, since effects show them. */
  logOnly: texts,
  /** Lines to try first, in a game of typed commands. */
  examples: texts,
  /** By language, then by the scene's own English text. */
  translations: byName(byName(z.string())),
};
