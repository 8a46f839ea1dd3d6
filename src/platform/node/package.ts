import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Set by the build: true in dist/, undefined when the source runs as it is, under vitest. */
declare const GRIDOT_BUILT: true | undefined;

export const isBuilt = typeof GRIDOT_BUILT !== "undefined";

/** The folder of package.json. */
export const packageRoot = isBuilt ? dirname(import.meta.dirname) : join(import.meta.dirname, "..", "..", "..");

/** esbuild, which is slow to load and so is loaded only when there is something to compile. */
export function loadEsbuild(): typeof import("esbuild") {
  return createRequire(join(packageRoot, "package.json"))("esbuild");
}

/** The path of a file that the build made. A build tries its programs before their folder becomes dist/. */
export const builtFile = (name: string): string =>
  join(isBuilt ? import.meta.dirname : join(packageRoot, "dist"), name);
