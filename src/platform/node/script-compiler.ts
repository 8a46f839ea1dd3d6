// The script compiler. It is a separate bundle that is loaded on demand, so it returns errors as data: its GridotError
// would be a different class from the caller's.

import { join, resolve, sep } from "node:path";
import type { BuildFailure, Message, TransformOptions } from "esbuild";
import type { Problem } from "../../base/errors.ts";
import type { CompiledScripts } from "../../scripting/compiled.ts";
import { compileAsyncMethods } from "../../scripting/compiler/await/methods.ts";
import { Compilation, characters } from "../../scripting/compiler/compilation.ts";
import {
  countWithoutReading,
  dropPaths,
  keepClassNames,
  writeThroughPositions,
} from "../../scripting/compiler/edits.ts";
import { guardState } from "../../scripting/compiler/guards.ts";
import { importsOf, refuseGlobals, type Use, usesPowerOperator } from "../../scripting/compiler/usage.ts";
import { guardWork, isInScriptOrSystem } from "../../scripting/compiler/work.ts";
import { loadEsbuild, packageRoot } from "./package.ts";

const SHIPPED_FOLDER = join(packageRoot, "scripts");

const STRICT = '"use strict";';

const LANGUAGE = {
  target: "es2022",
  logLevel: "silent",
  sourcemap: "external",
  // Otherwise `override mana = 150` would hide the accessor, and the world would keep the base's value.
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
} as const;

export interface BundleOptions {
  /** Names a file in errors. */
  shown(file: string): string;
  minify?: boolean;
  /** Leaves out the shipped scripts that the files import. Such code is for reading, and cannot run. */
  alone?: boolean;
  /** For a program that is no part of a game, such as a bot: it may keep state and read the clock. */
  unguarded?: boolean;
}

export interface Bundle extends CompiledScripts {
  /** The whole path of every file that went into it. */
  readonly files: readonly string[];
  readonly imports: readonly Use[];
}

/** Compiles files, by key, as one bundle, so that what they share exists once. "gridot" stays out: there is one engine. */
export function bundleScripts(scripts: Readonly<Record<string, string>>, options: BundleOptions): Bundle | Problem[] {
  const { shown, minify, alone, unguarded } = options;
  const entries = Object.entries(scripts).map(
    ([key, file]) => `${JSON.stringify(key)}: () => require(${JSON.stringify(file)})`,
  );
  let output: string[];
  try {
    output = loadEsbuild()
      .buildSync({
        ...LANGUAGE,
        stdin: { contents: `module.exports = { ${entries.join(", ")} };`, resolveDir: "." },
        absWorkingDir: process.cwd(),
        outfile: "scripts.cjs",
        bundle: true,
        write: false,
        format: "cjs",
        platform: "browser",
        banner: { js: STRICT },
        // Private fields become weak maps, and other fields assignments, which the guards on state can follow.
        supported: { "class-field": false, "class-private-field": false, "class-private-static-field": false },
        ...(alone
          ? { external: ["gridot", "gridot/*"], minifyWhitespace: true, legalComments: "none" }
          : { external: ["gridot"], alias: { "gridot/scripts": SHIPPED_FOLDER } }),
      })
      .outputFiles.map(({ text }) => text);
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    if (!errors) throw error;
    return errors.map((message) => problemOf(message, shown));
  }
  const files: string[] = [];
  const compilation = new Compilation(output[1], output[0], "script", (source) => {
    if (source === "<stdin>") return undefined;
    const file = resolve(decodeURI(source));
    const isShipped = file.startsWith(SHIPPED_FOLDER + sep);
    const isLibrary = !isShipped && file.split(sep).includes("node_modules");
    files.push(file);
    return { name: shown(file), isOwn: !isShipped && !isLibrary, isLibrary };
  });
  const imports = importsOf(compilation);
  if (alone) return { code: compilation.code, files, imports };
  if (!unguarded) refuseGlobals(compilation);
  keepClassNames(compilation);
  writeThroughPositions(compilation);
  compileAsyncMethods(compilation);
  if (compilation.problems.length > 0) return compilation.problems;
  countWithoutReading(compilation);
  if (minify) dropPaths(compilation);
  if (files.some((file) => !file.startsWith(SHIPPED_FOLDER + sep))) guardWork(compilation);
  const hasPowers = usesPowerOperator(compilation);
  if (!unguarded) guardState(compilation);
  for (const name of compilation.helpers) {
    // On the first line, which comes from no script, so that the map stays right.
    compilation.code = `${STRICT} var $${name} = require("gridot").${name};${compilation.code.slice(STRICT.length)}`;
    imports.push({ name, place: {} });
  }
  // `**` becomes the scripts' own `Math.pow`, before a minifier can work it out in its own way.
  if (hasPowers) transform(compilation, { supported: { "exponent-operator": false } });
  // A script may read a class's name, so names are kept.
  if (minify) transform(compilation, { minify, keepNames: true });
  return {
    code: compilation.code,
    get map() {
      return compilation.map;
    },
    files,
    imports,
  };
}

function transform(compilation: Compilation, options: TransformOptions): void {
  const { code, map } = loadEsbuild().transformSync(compilation.code, { ...LANGUAGE, format: "cjs", ...options });
  compilation.replace(code, () => map);
}

export interface CompiledModule {
  readonly code: string;
  /** As JSON. */
  readonly map: string;
}

/** Gives one JavaScript module what a bundle gets, but for the guards on state, which a test's own variables would trip. Undefined if it needs none of it. */
export function compileModule(source: string, file: string): CompiledModule | undefined {
  // The passes rely on the way esbuild prints code and names variables.
  const { code, map } = loadEsbuild().transformSync(source, {
    ...LANGUAGE,
    format: "esm",
    sourcefile: file,
  });
  const compilation = new Compilation(code, map, "module", () => ({ name: file, isOwn: true, isLibrary: false }));
  writeThroughPositions(compilation);
  compileAsyncMethods(compilation, { keepsPlain: true });
  guardWork(compilation, isInScriptOrSystem);
  if (compilation.helpers.size === 0) return undefined;
  const names = [...compilation.helpers].map((name) => `${name} as $${name}`);
  return {
    code: `${compilation.code}\nimport { ${names.join(", ")} } from "gridot";`,
    map: JSON.stringify(compilation.map),
  };
}

function problemOf({ text, location }: Message, shown: BundleOptions["shown"]): Problem {
  if (!location || location.file === "<stdin>") return { message: text };
  // esbuild counts bytes.
  const before = Buffer.from(location.lineText).subarray(0, location.column).toString();
  return { file: shown(resolve(location.file)), line: location.line, column: characters(before) + 1, message: text };
}
