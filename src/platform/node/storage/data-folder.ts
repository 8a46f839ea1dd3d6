import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import envPaths from "env-paths";
import type { RecordStore } from "../../../play/records/store.ts";
import { fileError, readText } from "../files.ts";
import { writeWhole } from "../write.ts";

const EXTENSION = ".json";

/** Where saves, scores and progress are kept. */
function dataPath(): string {
  const { env } = process;
  // The XDG specification calls a relative path invalid, but env-paths would take it.
  if (!isAbsolute(env.XDG_DATA_HOME ?? "")) delete env.XDG_DATA_HOME;
  return resolve(env.GRIDOT_DATA || envPaths("gridot", { suffix: "" }).data);
}

function attempt<T>(verb: string, file: string, act: () => T): T {
  try {
    return act();
  } catch (error) {
    throw fileError(error, verb, file);
  }
}

/** A store with a JSON file for each key. */
export class DataFolder implements RecordStore {
  constructor(readonly path = dataPath()) {}

  list(folder: string): { key: string; time: string }[] {
    const path = join(this.path, folder);
    const entryOf = (name: string): { key: string; time: string }[] => {
      // Another game may have removed the file since it was listed.
      const stats = name.endsWith(EXTENSION) && statSync(join(path, name), { throwIfNoEntry: false });
      return stats ? [{ key: `${folder}/${name.slice(0, -EXTENSION.length)}`, time: stats.mtime.toISOString() }] : [];
    };
    return existsSync(path) ? attempt("read", path, () => readdirSync(path).flatMap(entryOf)) : [];
  }

  read(key: string): string | undefined {
    const file = this.placeOf(key);
    return existsSync(file) ? readText(file) : undefined;
  }

  write(key: string, text: string): boolean {
    const file = this.placeOf(key);
    attempt("make the folder of", file, () => mkdirSync(dirname(file), { recursive: true }));
    writeWhole(file, text);
    return true;
  }

  remove(key: string): void {
    const file = this.placeOf(key);
    attempt("remove", file, () => rmSync(file, { force: true }));
  }

  setAside(key: string): string {
    const file = this.placeOf(key);
    const aside = `${file}.damaged-${randomUUID().slice(0, 8)}`;
    attempt("set aside the damaged file", file, () => renameSync(file, aside));
    return aside;
  }

  placeOf(key: string): string {
    return join(this.path, key + EXTENSION);
  }
}
