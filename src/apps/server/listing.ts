import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { detectFormat } from "../../formats/read.ts";
import { readText } from "../../platform/node/files.ts";
import { valueAt } from "../../scene/edit/data.ts";
import { parseJson } from "../../scene/json/json.ts";
import { attempt } from "../studio/project/page-host.ts";
import { resolvePath } from "../studio/project/paths.ts";
import type { Listing } from "../studio/project/snapshot.ts";
import type { ProjectOptions } from "./record.ts";

/** The game's folder may be a whole disk. */
const MOST_FILES = 2000;
const LARGEST_LEVEL = 8 * 2 ** 20;

/** The nearest first. Links, hidden files and installed packages are left out. */
function filesIn(root: string): string[] {
  const [folders, files] = [[root], [] as string[]];
  for (const folder of folders) {
    if (files.length + folders.length > MOST_FILES) break;
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })).value ?? []) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (entry.isFile()) files.push(join(folder, entry.name));
    }
  }
  return files.slice(0, MOST_FILES).sort();
}

function holdsLevels(file: string): boolean {
  if (!/\.(json|txt|xsb|sok|slc|xml|lay|tmx|tmj)$/i.test(file) || statSync(file).size > LARGEST_LEVEL) return false;
  const text = readText(file);
  const format = detectFormat(text);
  return format === "json" ? valueAt(parseJson(text, file).data, ["map"]) !== undefined : format !== undefined;
}

/** A module that declares a subclass at the start of a line, which a page's own code and a minified bundle do not. */
function holdsScript(file: string): boolean {
  const text = /(?<!\.d)\.[cm]?[jt]s$/.test(file) ? readText(file) : "";
  return /^[ \t]*export\s/m.test(text) && /^[ \t]*(export\s+)?(default\s+)?class\s+([\w$]+\s+)?extends\b/m.test(text);
}

/** What the editor offers to add to the game, with each file spelled as the game's own are. */
export function listFolder({ session: { game, mode }, folder: { path } }: ProjectOptions): Listing {
  const files = path === undefined || mode !== "edit" ? [] : filesIn(path);
  const spelled = (test: (file: string) => unknown): string[] =>
    files
      .filter((file) => attempt(() => test(file)).value)
      .map((file) => resolvePath(game, relative(realpathSync.native(dirname(game)), file)));
  return {
    levels: spelled(holdsLevels),
    scripts: spelled(holdsScript),
    pictures: spelled((file) => /\.png$/i.test(file)),
    sounds: spelled((file) => /\.(wav|ogg|mp3)$/i.test(file)),
  };
}
