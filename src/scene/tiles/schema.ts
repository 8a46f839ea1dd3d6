import * as z from "zod/mini";
import { byName, exactly, options, texts } from "../json/shapes.ts";

/** The scene's keys `tiles` and `layers`. */
export function tilesShape<Look extends z.ZodMiniType>(look: Look) {
  const kind = exactly({
    layer: z.string(),
    look: z.optional(z.union([z.string(), look])),
    solid: z.optional(z.boolean()),
    title: z.optional(z.string()),
    data: z.optional(byName(z.unknown())),
  });
  const layer = options({ z: z.int(), opacity: z.number().check(z.gte(0), z.lte(1)), fill: z.string(), rows: texts });
  return { tiles: byName(kind), layers: byName(layer) };
}
