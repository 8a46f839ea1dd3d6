import { isAbsolute, join, relative, resolve } from "node:path";
import type { BuildFailure, BuildOptions, Message } from "esbuild";
import { GridotError, type Problem } from "../../base/errors.ts";
import { SHIPPED_SCRIPT } from "../../scene/host.ts";
import { isShipped } from "../../scene/registry.ts";
import { readText } from "./files.ts";
import { loadEsbuild, packageRoot } from "./package.ts";

export const SHIPPED_SCRIPTS_FOLDER = join(packageRoot, "scripts");

/** CommonJS that exports a function for each script's id, which runs the script and returns its exports. */
export interface Bundle {
  readonly code: string;
  /** Its source map, as JSON. The sources are paths from `folder`. */
  map(): string;
  readonly folder: string;
}

export const scriptFile = (id: string): string =>
  isShipped(id) ? join(SHIPPED_SCRIPTS_FOLDER, id.slice(SHIPPED_SCRIPT.length)) : resolve(id);

/** A path as short as the user would type it. */
export function shownPath(file: string): string {
  const near = relative(".", file);
  return near.startsWith("..") || isAbsolute(near) ? file : near;
}

/** Compiles scripts as one bundle, so that what they share exists once. "gridot" stays outside: there is one engine. */
export function compileScripts(
  ids: readonly string[],
  options: BuildOptions = {},
  keyOf = (id: string): string => id,
): Bundle {
  for (const id of ids) if (!isShipped(id)) readText(id);
  const folder = options.absWorkingDir ?? process.cwd();
  const entries = ids.map((id) => `${JSON.stringify(keyOf(id))}: () => require(${JSON.stringify(scriptFile(id))})`);
  try {
    const { outputFiles = [] } = loadEsbuild().buildSync({
      stdin: { contents: `module.exports = { ${entries.join(", ")} };`, resolveDir: folder },
      absWorkingDir: folder,
      outfile: "scripts.cjs",
      bundle: true,
      write: false,
      format: "cjs",
      platform: "browser",
      target: "es2022",
      alias: { "gridot/scripts": SHIPPED_SCRIPTS_FOLDER },
      external: ["gridot"],
      banner: { js: '"use strict";' },
      sourcemap: "external",
      sourcesContent: false,
      logLevel: "silent",
      // Otherwise `override mana = 150` would hide the accessor, and the world would keep the base's value.
      tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
      ...options,
    });
    const [map, code] = outputFiles.map(({ text }) => text);
    return { code, map: () => map, folder };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    throw errors ? new GridotError(errors.map((message) => problemOf(message, folder))) : error;
  }
}

function problemOf({ text, location }: Message, folder: string): Problem {
  if (!location || location.file === "<stdin>") return { message: text };
  const file = shownPath(resolve(folder, location.file));
  return { file, line: location.line, column: location.column + 1, message: text };
}
