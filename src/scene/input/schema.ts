import * as z from "zod/mini";
import { byName, exactly, options, texts } from "../json/shapes.ts";

const ticks = z.int().check(z.gte(1));
const place = exactly({ of: z.string(), field: z.string(), label: z.string() });
const argument = exactly({
  name: z.string(),
  choices: z.optional(texts),
  suggest: z.optional(texts),
  subclassOf: z.optional(z.string()),
  group: z.optional(z.string()),
  place: z.optional(place),
});
const action = options({
  title: z.string(),
  keys: texts,
  args: z.array(argument),
  pointer: z.enum(["left", "right"]),
  preview: z.boolean(),
  unavailable: z.enum(["disable", "hide"]),
  repeat: z.union([z.literal(false), exactly({ delay: ticks, every: ticks })]),
});

/** Keys at the top of a scene that say what a player can do, see and take back. docs/reference/input.md has them. */
export const playerShape = {
  input: byName(z.union([texts, action])),
  players: texts,
  seed: z.literal("random"),
  endless: z.boolean(),
  undo: z.union([z.boolean(), z.literal("turn")]),
  restart: z.boolean(),
  hints: z.boolean(),
  menu: texts,
  best: z.enum(["highest", "lowest"]),
  fog: options({ radius: z.int().check(z.gte(0)), group: z.string() }),
  panel: byName(options({ list: z.string(), picture: z.string() })),
};
