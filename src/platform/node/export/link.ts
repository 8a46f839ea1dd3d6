import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "acorn";
import { loadEsbuild, packageRoot } from "../package.ts";
import { shake } from "./shake.ts";
import { privateNames } from "./shorten.ts";

/** A call of src/base/uses.ts. The bundler numbers a name that it meets twice. */
const GUARD = /\buses\d*\(\s*("[^)]*)\)/g;

/** The comment that esbuild writes before each module. */
const MODULE = /^\/\/ \S+$/gm;

/** What the browser's console reaches through `gridot`. */
const WHOLE_CLASSES = ["Game"];
const PUBLIC_CLASSES = [...WHOLE_CLASSES, "SceneTree", "Board", "Node"];

const built = (file: string): string => readFileSync(join(packageRoot, "dist", file), "utf8");

/**
 * The engine and the player as one small script, with only what one game needs.
 * `words` are all those of its scenes and scripts, and `imports` what its scripts take from "gridot".
 */
export function linkPage(words: ReadonlySet<string>, imports: readonly string[]): string {
  const { buildSync, transformSync } = loadEsbuild();
  const isUsed = (list: string): boolean => JSON.parse(`[${list}]`).some((word: string) => words.has(word));
  const decided = built("page.js")
    .replace(MODULE, "debugger;")
    .replace(GUARD, (_, list: string) => String(isUsed(list)));
  const { code } = transformSync(decided, { minifySyntax: true, minifyWhitespace: true, legalComments: "none" });
  const program = parse(code, { ecmaVersion: "latest" });
  const namespace = { name: "api_exports", used: imports };
  const shaken = shake(code, program, { words, wholeClasses: WHOLE_CLASSES, namespace });
  const names = privateNames(program, PUBLIC_CLASSES, [...words, ...built("browser-names.txt").split("\n")]);
  const mangleProps = new RegExp(`^(?:${names.join("|").replaceAll("$", "\\$")})$`);
  // No new name may be one that the game uses.
  const mangleCache = Object.fromEntries(
    [...words].filter(({ length }) => length < 3).map((word) => [word, false as const]),
  );
  // Bundling lets esbuild shorten more than a transform would.
  const { outputFiles } = buildSync({
    stdin: { contents: shaken },
    bundle: true,
    write: false,
    minify: true,
    mangleProps,
    mangleCache,
    drop: ["debugger"],
    charset: "utf8",
    logLevel: "error",
  });
  return outputFiles[0].text;
}
