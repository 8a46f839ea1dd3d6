import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { GridotError } from "../../base/errors.ts";
import { packageRoot } from "../../platform/node/package.ts";

const SHIPPED_FOLDERS = ["scenes", "levels", "scripts"];

/** Where a path leads once links are followed, whether or not its end exists. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(realPath(parent), basename(path));
  }
}

function isWithin(folder: string, file: string): boolean {
  const way = relative(folder, realPath(file));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

const isShippedFile = (file: string): boolean =>
  SHIPPED_FOLDERS.some((name) => isWithin(realPath(join(packageRoot, name)), file));

/** The nearest folder above `file` with a package.json, short of the home folder; or else the file's own. */
export function folderOf(file: string): string {
  const own = dirname(resolve(file));
  for (let folder = own; folder !== homedir() && folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, "package.json"))) return folder;
  return own;
}

/** The only place whose files the server reads, besides the shipped games, and the only one that it writes to. */
export class GameFolder {
  /** A shipped game has none. */
  readonly path: string | undefined;

  constructor(path?: string) {
    this.path = path === undefined ? undefined : realPath(resolve(path));
  }

  holds(file: string): boolean {
    return this.path !== undefined && isWithin(this.path, file);
  }

  /** An installed package, Gridot too, may lie in the folder, but is not the author's to change. */
  owns(file: string): boolean {
    if (this.path === undefined || !this.holds(file)) return false;
    const isInstalled = relative(this.path, realPath(file)).split(sep).includes("node_modules");
    return !isInstalled && (!isShippedFile(file) || isWithin(realPath(packageRoot), this.path));
  }

  /** Why a file may not be read, if so. */
  refusal(file: string): string | undefined {
    if (this.holds(file) || isShippedFile(file)) return undefined;
    return `this file lies outside the game's folder, ${this.path}; move it there, or name a wider folder with --root`;
  }

  assertReadable(file: string): void {
    const refusal = this.refusal(file);
    if (refusal) throw new GridotError(refusal, { file });
  }
}
