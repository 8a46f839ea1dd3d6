import { readdirSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { type Host, SHIPPED_SCRIPT } from "../../scene/host.ts";
import { SHIPPED_SCRIPTS_FOLDER } from "./compile.ts";
import { readBytes, readGameText } from "./files.ts";
import { decodable } from "./images/decodable.ts";
import { packageRoot } from "./package.ts";
import { loadScripts } from "./scripts.ts";

let shippedScenes: Map<string, string> | undefined;

function findShippedScenes(): Map<string, string> {
  const folder = join(packageRoot, "scenes");
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  return new Map(files.sort().map((file) => [file.slice(0, -".json".length), join(folder, file)]));
}

function findAbove(file: string, extension: string): string | undefined {
  const folder = dirname(file);
  let name: string | undefined;
  try {
    name = readdirSync(folder)
      .sort()
      .find((each) => each.endsWith(extension));
  } catch {
    // A folder that cannot be listed is skipped.
  }
  if (name !== undefined) return join(folder, name);
  return resolve(folder) === resolve(folder, "..") ? undefined : findAbove(join(folder, "..", "file"), extension);
}

export const nodeHost: Host = {
  findAbove,
  read: readGameText,
  readBytes: (file) => decodable(readBytes(file)),
  resolve(from, reference) {
    // Scenes written on Windows open everywhere.
    const path = reference.replaceAll("\\", "/");
    const file = isAbsolute(path) ? path : join(dirname(from), path);
    return /[./\\]/.test(file) ? file : `./${file}`;
  },
  shippedScenes() {
    shippedScenes ??= findShippedScenes();
    return shippedScenes;
  },
  scriptId(file) {
    const inside = relative(SHIPPED_SCRIPTS_FOLDER, resolve(file));
    return inside.startsWith("..") || isAbsolute(inside) ? file : SHIPPED_SCRIPT + inside.replaceAll(sep, "/");
  },
  loadScripts,
};
