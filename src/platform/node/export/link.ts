import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type AnyNode, type Program, parse } from "acorn";
import { loadEsbuild, packageRoot } from "../package.ts";
import { shake } from "./shake.ts";
import { privateNames } from "./shorten.ts";

/** A call of src/base/uses.ts. The bundler numbers a name that it meets twice. */
const GUARD = /\buses\d*\(\s*("[^)]*)\)/g;

/** The comment that esbuild writes before each module. */
const MODULE = /^\/\/ \S+$/gm;

/** Modules whose objects never meet data, so that their keys are as private as the members of a class. */
const SEALED = /\/bitecs\/|src\/base\/limits|src\/play\/words\//;

/** Modules whose errors tell a script's author what it did wrong. */
const SCRIPT_API = /src\/(ecs|tree)\//;

/** What the browser's console reaches through `gridot`. */
const WHOLE_CLASSES = ["Game"];
const PUBLIC_CLASSES = [...WHOLE_CLASSES, "SceneTree", "Board", "Node"];

const built = (file: string): string => readFileSync(join(packageRoot, "dist", file), "utf8");

/**
 * The engine and the player as one small script, with only what one game needs.
 * `words` are all those of its scenes and scripts, and `imports` what its scripts take from "gridot".
 */
export function linkPage(words: ReadonlySet<string>, imports: readonly string[]): string {
  const isUsed = (list: string): boolean => JSON.parse(`[${list}]`).some((word: string) => words.has(word));
  const page = built("page.js");
  // Unlike a comment, a `debugger` statement outlives the minifier, and so marks where a module begins.
  const decided = page.replace(MODULE, "debugger;").replace(GUARD, (_, list: string) => String(isUsed(list)));
  const options = { minifySyntax: true, minifyWhitespace: true, legalComments: "none" } as const;
  const { code } = loadEsbuild().transformSync(decided, options);
  const program = parse(code, { ecmaVersion: "latest" });
  const isSealed = within(SEALED, page, program);
  const shaken = shake(code, program, {
    words,
    wholeClasses: WHOLE_CLASSES,
    namespace: { name: "api_exports", used: imports },
    isSealed,
    // Only a game with scripts of its own has a source map.
    isTerse: words.has("mappings") ? () => false : within(SCRIPT_API, page, program),
  });
  const reserved = [...words, ...built("browser-names.txt").split("\n")];
  return minify(shaken, privateNames(program, { publicClasses: PUBLIC_CLASSES, reserved, isSealed }), words);
}

/** Tells whether a node lies in a module whose path matches. */
function within(paths: RegExp, page: string, { body }: Program): (node: AnyNode) => boolean {
  const starts = body.filter(({ type }) => type === "DebuggerStatement").map(({ start }) => start);
  const spans = [...page.matchAll(MODULE)].flatMap(([path], at) =>
    paths.test(path) ? [starts.slice(at, at + 2)] : [],
  );
  return ({ start }) => spans.some(([from, to]) => from < start && start < to);
}

/** Shortens all variables, and the properties in `names`. No new name is one of the game's `words`. */
function minify(code: string, names: readonly string[], words: ReadonlySet<string>): string {
  const taken = [...words].filter(({ length }) => length < 3);
  // Bundling lets esbuild drop more than a transform would.
  const { outputFiles } = loadEsbuild().buildSync({
    stdin: { contents: code },
    bundle: true,
    write: false,
    minify: true,
    mangleProps: new RegExp(`^(?:${names.join("|").replaceAll("$", "\\$")})$`),
    mangleCache: Object.fromEntries(taken.map((word) => [word, false as const])),
    drop: ["debugger"],
    logLevel: "error",
  });
  // Oxc gives every function's variables the same few names, which packs 3% tighter.
  const { minifySync }: typeof import("oxc-minify") = createRequire(join(packageRoot, "package.json"))("oxc-minify");
  return minifySync("page.js", outputFiles[0].text, { compress: { target: "es2022" } }).code;
}
