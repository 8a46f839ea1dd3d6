// What the plugins for Vite and esbuild share: which imports are games, and the module that stands for one.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parse } from "jsonc-parser";
import { GridotError } from "../../base/errors.ts";
import { packGame } from "../../platform/node/export/pack.ts";
import { readText } from "../../platform/node/files.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { isObject } from "../../scene/json/document.ts";

export interface PluginOptions {
  /** Whether an imported JSON file is a game. The default tells by its keys. */
  isGame?(file: string): boolean;
}

/** Marks the import of a game that is no JSON file, or that comes with Gridot. */
const MARK = "?gridot";

/** The imports that may be games. */
export const CANDIDATE = /\.json$|\?gridot$/;

const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every((item) => typeof item === "string");

/** Looks at the top-level keys. The parser tolerates mistakes, so that a game with one is reported as a game. */
function looksLikeScene(file: string): boolean {
  const data: unknown = parse(readText(file));
  if (!isObject(data) || typeof data.version !== "number") return false;
  const hasLevels =
    Array.isArray(data.levels) && data.levels.every((level) => typeof level === "string" || isObject(level));
  return (
    hasLevels || isObject(data.legend) || [data.map, data.systems, data.rules, [data.extends].flat()].some(isTexts)
  );
}

/**
 * The file or the shipped scene that an import means, if that is a game. `find` resolves a path as the bundler does,
 * and gives nothing for one that is external.
 */
export async function gameOf(
  specifier: string,
  find: (path: string) => Promise<string | undefined>,
  { isGame = looksLikeScene }: PluginOptions,
): Promise<string | undefined> {
  const isMarked = specifier.endsWith(MARK);
  const path = isMarked ? specifier.slice(0, -MARK.length) : specifier;
  if (isMarked && nodeHost.shippedScenes().has(path)) return path;
  const file = await find(path);
  return file && existsSync(file) && (isMarked || isGame(file)) ? file : undefined;
}

/** A game's module, or else its mistakes. Either way, `files` are those whose change calls for another try. */
export function gameModule(game: string): { files: string[]; code?: string; error?: GridotError } {
  const files = new Set<string>();
  const noting =
    <Content>(read: (file: string) => Content) =>
    (file: string): Content => {
      files.add(resolve(file));
      return read(file);
    };
  const host = {
    ...nodeHost,
    read: noting(nodeHost.read),
    readBytes: nodeHost.readBytes && noting(nodeHost.readBytes),
  };
  try {
    const pack = packGame(game, host);
    const code = `export default JSON.parse(${JSON.stringify(JSON.stringify(pack.game))});`;
    return { files: [...files, ...pack.sources], code };
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    return { files: [...files, ...error.problems.flatMap(({ file }) => (file ? resolve(file) : []))], error };
  }
}
