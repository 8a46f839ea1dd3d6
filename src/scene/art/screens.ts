// The key of a scene that gives a page's screens a look of their own. docs/making/web.md explains it.

import * as z from "zod/mini";
import { options } from "../json/shapes.ts";
import { spriteShape as picture } from "./pixel-schema.ts";
import { textLookShape } from "./text-schema.ts";

const { color } = textLookShape;

export const screensShape = options({
  title: options({ picture }),
  ending: options({ picture, text: z.string() }),
  colors: options({ background: color, panel: color, text: color, accent: color }),
});
