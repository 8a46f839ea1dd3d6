// The keys of a scene that the rewrite system reads. docs/reference/rules.md explains them.

import * as z from "zod/mini";

const texts = z.array(z.string());
const namedTexts = z.record(z.string(), z.string());

export const rewriteSceneShape = {
  sets: namedTexts,
  rules: texts,
  win: texts,
  signals: namedTexts,
  instantKeys: z.boolean(),
  keyInterval: z.number().check(z.gte(0), z.lte(10)),
};
