import { dirname, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { GridotError, type Problem } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { compileScripts, SHIPPED_SCRIPTS_FOLDER, scriptFile, shownPath } from "../../platform/node/compile.ts";
import { readText } from "../../platform/node/files.ts";
import { loadEsbuild } from "../../platform/node/package.ts";
import { isShipped } from "../../scene/registry.ts";
import type { CompiledScripts } from "../../scripting/compiled.ts";
import type { Failure } from "../studio/project/snapshot.ts";
import { readBytes, type Stamps } from "./disk.ts";
import type { GameFolder } from "./folder.ts";

/** Compiles a game's scripts for the page. The server never runs them. */
export async function compileForPage(
  ids: readonly string[],
  folder: GameFolder,
  stamps: Stamps,
): Promise<{ scripts: CompiledScripts | Failure; scriptTexts: Record<string, string> }> {
  const scriptTexts: Record<string, string> = {};
  try {
    for (const id of ids) {
      stamps.note(scriptFile(id));
      readBytes(folder, isShipped(id) ? scriptFile(id) : id);
    }
    for (const file of await followImports(ids, folder, stamps))
      if (folder.owns(file)) scriptTexts[shownPath(file)] = readText(file);
    const { code, map } = compileScripts(ids);
    return { scripts: { code, map }, scriptTexts };
  } catch (error) {
    if (error instanceof GridotError) return { scripts: { problems: error.problems }, scriptTexts };
    throw error;
  }
}

/** Lists every file that the scripts import, and refuses one outside the folder before it is read. */
async function followImports(ids: readonly string[], folder: GameFolder, stamps: Stamps): Promise<string[]> {
  const files: string[] = [];
  const refused: Problem[] = [];
  const guard: Plugin = {
    name: "game-folder",
    setup(build) {
      // A missing import has no file to watch, but making it changes its folder.
      build.onResolve(
        { filter: /^\./ },
        ({ path, resolveDir }) => void stamps.note(dirname(resolve(resolveDir, path))),
      );
      build.onLoad({ filter: /^/, namespace: "file" }, ({ path }) => {
        stamps.note(path);
        files.push(path);
        const refusal = folder.refusal(path);
        if (!refusal) return undefined;
        refused.push({ message: `a script cannot import ${quote(shownPath(path))}: ${refusal}` });
        return { contents: "" };
      });
    },
  };
  await loadEsbuild()
    .build({
      entryPoints: ids.map((id, index) => ({ in: scriptFile(id), out: String(index) })),
      outdir: "unwritten",
      bundle: true,
      write: false,
      alias: { "gridot/scripts": SHIPPED_SCRIPTS_FOLDER },
      external: ["gridot"],
      tsconfigRaw: {},
      logLevel: "silent",
      plugins: [guard],
    })
    // The real compilation reports the same errors.
    .catch(() => {});
  if (refused.length > 0) throw new GridotError(refused);
  return files.sort();
}
