// Builds dist/. With --types it makes the declaration files too, which takes longer than all the rest.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, relative, resolve } from "node:path";
import { build, transform } from "esbuild";

// In a checkout, `npx gridot` runs the `prepare` script before the program. `npm ci` has built it already.
if (process.env.npm_command === "exec" && existsSync("dist")) process.exit();

/** The build goes here, and replaces dist/ only when it is complete. */
const NEXT = ".dist-next";
const PREVIOUS = ".dist-previous";

const require = createRequire(import.meta.url);

const sources = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => pattern.test(file))
    .sort();

const cssAsText = {
  name: "css-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true });
      return { contents: code.trim(), loader: "text" };
    });
  },
};

const common = {
  bundle: true,
  // jsonc-parser's `main` cannot be bundled.
  mainFields: ["module", "main"],
  outdir: NEXT,
  metafile: true,
  plugins: [cssAsText],
  logLevel: "warning",
};

const forNode = {
  ...common,
  platform: "node",
  target: "node20",
  external: ["esbuild", "vitest"],
  define: { GRIDOT_BUILT: "true" },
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
  minify: true,
};

// One function, which src/apps/cli/start.ts compiles with the code cache and calls.
const commandLine = {
  ...programs,
  entryPoints: { program: "src/apps/cli/main.ts" },
  outExtension: {},
  supported: { "dynamic-import": false },
  banner: { js: '(function (require, __dirname) { "use strict";' },
  footer: { js: "})" },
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

const NOTICE =
  "Gridot (MIT), with bitecs (MPL-2.0; source at github.com/NateTheGreatt/bitECS), stdlib (Apache-2.0), rot-js " +
  "(BSD-3-Clause) and MIT-licensed libraries. Their notices are in THIRD-PARTY-LICENSES.txt, in Gridot's package";

// The installed package has no source, so all that runs in a browser is bundled here.
const pages = {
  ...common,
  entryPoints: {
    page: "src/apps/player/main.ts",
    "player-hints": "src/platform/browser/hint-worker.ts",
    studio: "src/apps/studio/main.tsx",
    "studio-worker": "src/apps/studio/worker.ts",
  },
  format: "iife",
  target: "es2022",
  minify: true,
  banner: { js: `/*! ${NOTICE} */` },
};

// For users' own bundlers.
const web = {
  ...pages,
  entryPoints: { web: "src/web.ts" },
  format: "esm",
  minify: false,
  plugins: [
    cssAsText,
    {
      name: "hint-code",
      setup: ({ onResolve }) =>
        onResolve({ filter: /hint-code\.js$/ }, () => ({ path: "./hint-code.js", external: true })),
    },
  ],
};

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

/** The shipped games' scripts, compiled now so that they start without esbuild. */
async function compileShippedScripts() {
  await build({ ...programs, entryPoints: { compiler: "src/platform/node/script-compiler.ts" } });
  const compiler = resolve(NEXT, "compiler.cjs");
  const scripts = sources("scripts", /\.ts$/).map((file) => [`gridot:${file}`, resolve("scripts", file)]);
  const bundle = require(compiler).bundleScripts(Object.fromEntries(scripts), { shown: (file) => relative(".", file) });
  rmSync(compiler);
  if (Array.isArray(bundle)) throw new Error(JSON.stringify(bundle, null, 2));
  writeFileSync(`${NEXT}/scripts.cjs`, bundle.code);
  writeFileSync(`${NEXT}/scripts.cjs.map`, JSON.stringify(bundle.map));
}

const node = (args, env = {}) =>
  execFileSync(process.execPath, args, { env: { ...process.env, ...env }, encoding: "utf8" });

for (const folder of [NEXT, PREVIOUS]) rmSync(folder, { recursive: true, force: true });
mkdirSync(NEXT);

const results = await Promise.all([programs, commandLine, library, pages, web].map((options) => build(options)));
const hintWorker = readFileSync(`${NEXT}/player-hints.js`, "utf8");
writeFileSync(`${NEXT}/hint-code.js`, `export default ${JSON.stringify(hintWorker)};`);
writeFileSync(`${NEXT}/THIRD-PARTY-LICENSES.txt`, licences(results));
await compileShippedScripts();
node([`${NEXT}/gridot.cjs`, "run", "stones", "--moves", "rd", "--json"], { GRIDOT_WRITE_CODE_CACHE: "1" });

if (process.argv.includes("--types"))
  node([require.resolve("typescript/bin/tsc"), "-p", "tsconfig.types.json", "--outDir", `${NEXT}/types`]);
else if (existsSync("dist/types")) cpSync("dist/types", `${NEXT}/types`, { recursive: true });

if (existsSync("dist")) renameSync("dist", PREVIOUS);
renameSync(NEXT, "dist");
rmSync(PREVIOUS, { recursive: true, force: true });
