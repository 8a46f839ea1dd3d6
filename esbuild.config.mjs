import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build, transform } from "esbuild";

const sources = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => pattern.test(file))
    .sort();

const forNode = {
  bundle: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's `main` cannot be bundled.
  mainFields: ["module", "main"],
  external: ["esbuild", "vitest"],
  define: { GRIDOT_BUILT: "true" },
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
  minify: true,
};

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
  entryPoints: { index: "src/index.ts", testing: "src/testing/index.ts" },
  format: "esm",
  splitting: true,
};

// The same form that src/platform/node/compile.ts gives users' scripts.
const entries = sources("scripts", /\.ts$/).map((file) => `"gridot:${file}": () => require("./scripts/${file}")`);
const shippedScripts = {
  stdin: { contents: `module.exports = { ${entries.join(", ")} };`, resolveDir: "." },
  bundle: true,
  format: "cjs",
  target: "es2022",
  external: ["gridot"],
  banner: { js: '"use strict";' },
  sourcemap: "external",
  sourcesContent: false,
  outfile: "dist/scripts.cjs",
  logLevel: "warning",
};

const cssAsText = {
  name: "css-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

// The installed package has no source, so all that runs in a browser is bundled here.
const pages = {
  entryPoints: [
    { in: "src/apps/player/main.ts", out: "player" },
    { in: "src/apps/player/main-hints.ts", out: "player-hints" },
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

// The types stay: `npm run types` makes them, and takes longer than all the rest.
mkdirSync("dist", { recursive: true });
for (const name of readdirSync("dist")) if (name !== "types") rmSync(`dist/${name}`, { recursive: true });
const bundles = [programs, commandLine, runAlone, library, shippedScripts, pages];
const results = await Promise.all(bundles.map((options) => build({ ...options, metafile: true })));
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences(results));
execFileSync(process.execPath, ["dist/gridot.cjs", "run", "stones", "--moves", "rd", "--json"], {
  env: { ...process.env, GRIDOT_WRITE_CODE_CACHE: "1" },
});
