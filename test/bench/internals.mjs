// What some jobs need beyond the public API: the pixel view, and a search that can be stopped after so much work.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { here, scratch } from "./measure.mjs";

const modules = ["index", "view/camera", "view/pixel/board", "view/pixel/stage", "view/timeline/show"];
const outfile = join(scratch, "internals.mjs");
buildSync({
  stdin: {
    contents: `${modules.map((name) => `export * from "./${name}.ts";`).join("")} export { solve as search } from "./solver/solve.ts";`,
    resolveDir: here("../../src"),
  },
  bundle: true,
  platform: "node",
  format: "esm",
  mainFields: ["module", "main"],
  define: { "import.meta.dirname": JSON.stringify(here("../../src/platform/node")) },
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  external: ["esbuild"],
  outfile,
});

export const { cameraOf, drawStage, loadGame, search, Show, Stage } = await import(pathToFileURL(outfile));
