import { readdirSync, statSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { collecting, type Finding } from "../../../check/finding.ts";
import { detectFormat } from "../../../formats/read.ts";
import { tiledKind } from "../../../formats/tiled/detect.ts";
import { readGame } from "../../../game/levels.ts";
import { isSave } from "../../../game/save.ts";
import { shownPath } from "../compile.ts";
import { fileError, readText } from "../files.ts";
import { nodeHost } from "../host.ts";

const PASSED_OVER = /^(\..*|node_modules|dist|coverage)$/;
const LEVEL_EXTENSIONS = new Set([".xsb", ".sok", ".slc", ".lay", ".tmx", ".tmj"]);
/** Files of these kinds are levels only if their content says so. */
const SHARED_EXTENSIONS = new Set([".json", ".jsonc", ".txt", ".board", ".xml"]);
const SCENE_KEY =
  /"(version(?="\s*:\s*\d)|extends|(?:map|target|levels|systems|nodes|scripts)(?="\s*:\s*\[)|legend|prefabs|looks|palette|input)"\s*:/g;

export interface Targets {
  readonly files: readonly string[];
  readonly folders: readonly string[];
  /** The names that lead to nothing to check. */
  readonly failures: readonly Finding[];
}

/** The canonical name of a file. A bare word gets "./", or it would be taken for a shipped scene. */
export function canonical(file: string): string {
  const shown = shownPath(resolve(file));
  return /[./\\]/.test(shown) ? shown : `./${shown}`;
}

/** The files that names of files, folders and shipped scenes stand for. */
export function findTargets(names: readonly string[]): Targets {
  const files = new Set<string>();
  const folders: string[] = [];
  const failures: Finding[] = [];
  for (const name of names)
    collecting(failures, { file: name }, () => {
      if (!isFolder(name)) {
        readGame(nodeHost, name);
        files.add(canonical(nodeHost.shippedScenes().get(name) ?? name));
        return;
      }
      const found = findLevels(name);
      if (found.files.length === 0) failures.push({ file: name, message: "there is no scene or level in this folder" });
      for (const file of found.files) files.add(canonical(file));
      folders.push(...found.folders);
    });
  return { files: [...files], folders, failures };
}

function isFolder(name: string): boolean {
  try {
    return statSync(name).isDirectory();
  } catch {
    // Reading it says what is wrong.
    return false;
  }
}

/** The scenes and levels in a folder and below it, and the folders that were searched. */
function findLevels(folder: string): { files: string[]; folders: string[] } {
  const files: string[] = [];
  const folders = [folder];
  for (const each of folders)
    try {
      for (const entry of readdirSync(each, { withFileTypes: true })) {
        const path = join(each, entry.name);
        if (PASSED_OVER.test(entry.name)) continue;
        // A link to a folder is not followed: it may lead in a circle.
        if (entry.isDirectory()) folders.push(path);
        else if (isLevel(path)) files.push(path);
      }
    } catch (error) {
      throw fileError(error, "read", each);
    }
  return { files: files.sort(), folders };
}

function isLevel(file: string): boolean {
  const extension = extname(file).toLowerCase();
  if (!LEVEL_EXTENSIONS.has(extension) && !SHARED_EXTENSIONS.has(extension)) return false;
  if (statSync(file, { throwIfNoEntry: false })?.isFile() !== true) return false;
  if (LEVEL_EXTENSIONS.has(extension)) return true;
  try {
    return !/^package(-lock)?\.json$/.test(basename(file)) && looksLikeLevel(readText(file));
  } catch {
    // It cannot be told what the file is, and checking it will say why.
    return true;
  }
}

/** It must accept a broken level too, so it does not parse the text. */
function looksLikeLevel(text: string): boolean {
  const format = detectFormat(text);
  if (format === "board")
    return /^\s*\d+\D{1,3}\d+\b/m.test(text) && /^(?=.*[.#])[\w*.#% ]+\r?$/m.test(text) && /\*|^-+\s*$/m.test(text);
  if (format === "xsb") return /^[\d _-]*#[\d#_ @+$*.|-]*[@+$*][\d#_ @+$*.|-]*#\s*$/m.test(text);
  if (format === "slc") return /<(sokobanlevels|levelcollection|l)\b/i.test(text);
  if (format === "tiled") return tiledKind(text) === "map";
  if (format !== "json") return format !== undefined;
  if (isSave(text) || text.includes("://json-schema.org/")) return false;
  return new Set(Array.from(text.matchAll(SCENE_KEY), ([, key]) => key)).size >= 2;
}
