import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { build, transform } from "esbuild";

const sources = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => pattern.test(file))
    .sort();

// The parser and its kin would slow every start, so they are a bundle of their own, which is loaded on first use.
const COMPILER = "src/platform/node/script-compiler.ts";
const lazyCompiler = {
  name: "lazy-compiler",
  setup({ onLoad }) {
    const call = (name) => `export const ${name} = (...args) => loadBuilt("script-compiler.cjs").${name}(...args);`;
    onLoad({ filter: /script-compiler\.ts$/ }, () => ({
      contents: `import { loadBuilt } from "./package.ts"; ${["bundleScripts", "compileModule"].map(call).join(" ")}`,
    }));
  },
};

/** Modules of plain functions that few games need. fflate alone takes milliseconds to fill its tables. */
const SELDOM_USED = /(?:\/packed|\/slc|\/(?:tiled|puzzlescript)\/read|^\.\/png)\.ts$/;

// They stay in the bundle, but run only when first called: loading a game cannot wait for an import().
const onFirstCall = {
  name: "on-first-call",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: SELDOM_USED }, ({ path, resolveDir, namespace }) =>
      namespace === "first-call" ? null : { path: relative(".", resolve(resolveDir, path)), namespace: "first-call" },
    );
    onLoad({ filter: /./, namespace: "first-call" }, ({ path }) => {
      const names = [...readFileSync(path, "utf8").matchAll(/^export function (\w+)/gm)].map(([, name]) => name);
      const call = (name) =>
        `export const ${name} = (...args) => require(${JSON.stringify(resolve(path))}).${name}(...args);`;
      return { contents: names.map(call).join(" "), resolveDir: "." };
    });
  },
};

const forNode = {
  bundle: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's `main` cannot be bundled.
  mainFields: ["module", "main"],
  external: ["esbuild", "vitest"],
  define: { GRIDOT_BUILT: "true" },
  plugins: [lazyCompiler],
  outdir: "dist",
  logLevel: "warning",
};

// CommonJS, which Node starts sooner than ES modules.
const programs = {
  ...forNode,
  entryPoints: [
    { in: "src/apps/cli/start.ts", out: "gridot" },
    ...sources("src/platform/node", /-worker\.ts$/).map((file) => ({
      in: `src/platform/node/${file}`,
      out: basename(file, ".ts"),
    })),
  ],
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  define: { ...forNode.define, "import.meta.dirname": "__dirname" },
  plugins: [lazyCompiler, onFirstCall],
  minify: true,
};

const compiler = { ...programs, entryPoints: [COMPILER], plugins: [] };

// One function, for src/apps/cli/start.ts to call.
const commandLine = {
  ...programs,
  entryPoints: [{ in: "src/apps/cli/main.ts", out: "program" }],
  outExtension: {},
  supported: { "dynamic-import": false },
  banner: { js: '(function (require, __dirname) { "use strict";' },
  footer: { js: "})" },
};

const runAlone = {
  ...commandLine,
  entryPoints: [{ in: "src/apps/cli/main.ts", out: "program-run" }],
  plugins: [
    ...programs.plugins,
    {
      name: "run-alone",
      setup({ onLoad, onResolve }) {
        onLoad({ filter: /cli[/\\]commands[/\\]/ }, ({ path }) =>
          basename(path) === "run.ts" ? null : { contents: "" },
        );
        // commander loads it for subcommands in files of their own, which Gridot has none of.
        onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
          importer.includes("commander") ? { path, namespace: "unused" } : null,
        );
        onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
      },
    },
  ],
};

// Split, so that "gridot" and "gridot/testing" share one engine.
const library = {
  ...forNode,
  entryPoints: {
    index: "src/index.ts",
    agents: "src/agents.ts",
    testing: "src/testing/index.ts",
    vite: "src/apps/plugin/vite.ts",
    esbuild: "src/apps/plugin/esbuild.ts",
    vitest: "src/testing/vitest.ts",
  },
  format: "esm",
  splitting: true,
};

const cssAsText = {
  name: "css-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true });
      return { contents: code.trim(), loader: "text" };
    });
  },
};

// The installed package has no source, so all that runs in a browser is bundled here.
const pages = {
  entryPoints: [
    { in: "src/platform/browser/hint-worker.ts", out: "player-hints" },
    { in: "src/apps/studio/main.tsx", out: "studio" },
    { in: "src/apps/studio/worker.ts", out: "studio-worker" },
  ],
  bundle: true,
  format: "iife",
  target: "es2022",
  mainFields: ["module", "main"],
  minify: true,
  banner: {
    js: "/*! Gridot (MIT), with mitt (MIT) and bitecs (MPL-2.0; source at github.com/NateTheGreatt/bitECS) */",
  },
  plugins: [cssAsText],
  outdir: "dist",
  logLevel: "warning",
};

/** Gridot makes no relations, hierarchies, observers or modified queries. These keep most of bitecs alive for them. */
const NEVER_IN_BITECS =
  /component\[\$isPair|term && typeof|terms\.find|hierarchyTerm\)|options\.buffered|modifiers\.some|!?hasModifiers[ )](?!=)|createObservable\(|\w+\.\w+Observable\.notify/g;

const leanBitecs = {
  name: "lean-bitecs",
  setup({ onLoad }) {
    onLoad({ filter: /bitecs.*index\.min\.mjs$/ }, ({ path }) => {
      const code = readFileSync(path.replace(".min", ""), "utf8");
      return { contents: code.replace(NEVER_IN_BITECS, "false && $&") };
    });
  },
};

// With its names whole, for `gridot export` to link for one game.
const exported = {
  ...pages,
  entryPoints: { page: "src/apps/player/main.ts" },
  format: "esm",
  minify: false,
  plugins: [cssAsText, leanBitecs],
};

// For users' own bundlers.
const web = {
  ...exported,
  entryPoints: { web: "src/web.ts" },
  plugins: [
    cssAsText,
    {
      name: "hint-code",
      setup: ({ onResolve }) =>
        onResolve({ filter: /hint-code\.js$/ }, () => ({ path: "./hint-code.js", external: true })),
    },
  ],
};

/** The names in an export that may belong to the browser or the language, and so cannot be shortened. */
function browserNames() {
  const folder = "node_modules/typescript/lib";
  const types = sources(folder, /^lib\.(dom|es).*\.d\.ts$/).map((file) => readFileSync(`${folder}/${file}`, "utf8"));
  const known = new Set(
    [...types.join("").matchAll(/^ +(?:readonly |[gs]et )?(\w+)\??[(<:]/gm)].map(([, name]) => name),
  );
  const used = new Set(readFileSync("dist/page.js", "utf8").match(/\w+/g));
  return [...used].filter((name) => known.has(name)).join("\n");
}

/** The licence of every library that went into a bundle. */
function licences(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map((file) => readFileSync(`${folder}/${file}`, "utf8"))].join(
      "\n\n",
    );
  });
  return notices.join(`\n${"-".repeat(80)}\n`);
}

async function compileShippedScripts() {
  const { bundleScripts } = (await import("./dist/script-compiler.cjs")).default;
  const scripts = sources("scripts", /\.ts$/).map((file) => [`gridot:${file}`, resolve("scripts", file)]);
  const bundle = bundleScripts(Object.fromEntries(scripts), { shown: (file) => relative(".", file) });
  if (Array.isArray(bundle)) throw new Error(JSON.stringify(bundle, null, 2));
  writeFileSync("dist/scripts.cjs", bundle.code);
  writeFileSync("dist/scripts.cjs.map", JSON.stringify(bundle.map));
}

// The types stay: `npm run types` makes them, and takes longer than all the rest.
mkdirSync("dist", { recursive: true });
for (const name of readdirSync("dist")) if (name !== "types") rmSync(`dist/${name}`, { recursive: true });
const bundles = [programs, commandLine, runAlone, library, compiler, pages, exported, web];
const results = await Promise.all(bundles.map((options) => build({ ...options, metafile: true })));
// esbuild escapes letters outside ASCII everywhere but in regular expressions.
for (const file of ["dist/program.js", "dist/program-run.js"]) {
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}
writeFileSync("dist/hint-code.js", `export default ${JSON.stringify(readFileSync("dist/player-hints.js", "utf8"))};`);
writeFileSync("dist/browser-names.txt", browserNames());
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences(results));
await compileShippedScripts();
execFileSync(process.execPath, ["dist/gridot.cjs", "run", "stones", "--moves", "rd", "--json"], {
  env: { ...process.env, GRIDOT_WRITE_CODE_CACHE: "1" },
});
