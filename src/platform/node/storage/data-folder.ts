import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import type * as z from "zod/mini";
import { GridotError } from "../../../base/errors.ts";
import { isObject } from "../../../scene/json/document.ts";
import { parseJson } from "../../../scene/json/json.ts";
import { checkShape } from "../../../scene/json/shapes.ts";
import { fileError, readText } from "../files.ts";
import { writeWhole } from "../write.ts";

/** A stored file that could not be used. */
export interface Trouble {
  readonly error: GridotError;
  /** Its new name, if it was damaged. */
  readonly setAside?: string;
}

export interface Format<T> {
  readonly version: number;
  /** Throws a GridotError if the text is damaged. */
  parse(text: string, file: string): T;
}

/** Where saves, scores and progress are kept. */
export const dataPath = (): string => resolve(process.env.GRIDOT_DATA || envPaths("gridot", { suffix: "" }).data);

/** A short name that is safe in a file name, for any text. */
export const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

export function jsonFormat<T>(version: number, schema: z.ZodMiniType<T>): Format<T> {
  const parse = (text: string, file: string): T => {
    const { data, locate } = parseJson(text, file);
    checkShape(schema, data, (path, message) => {
      throw new GridotError(message, locate(path));
    });
    return data as T;
  };
  return { version, parse };
}

function attempt<T>(verb: string, file: string, act: () => T): T {
  try {
    return act();
  } catch (error) {
    throw fileError(error, verb, file);
  }
}

/** A folder of JSON files in one format. A file that cannot be used is reported, and never overwritten. */
export class DataFolder<T> {
  constructor(
    readonly path: string,
    private readonly format: Format<T>,
    private readonly report: (trouble: Trouble) => void,
  ) {}

  fileOf(name: string): string {
    return join(this.path, `${name}.json`);
  }

  names(): string[] {
    if (!existsSync(this.path)) return [];
    const files = this.reporting(() => attempt("read", this.path, () => readdirSync(this.path))) ?? [];
    return files.filter((file) => file.endsWith(".json")).map((file) => file.slice(0, -".json".length));
  }

  changedAt(name: string): Date {
    const file = this.fileOf(name);
    return this.reporting(() => attempt("read", file, () => statSync(file).mtime)) ?? new Date(0);
  }

  read(name: string): T | undefined {
    return this.reporting(() => this.load(name));
  }

  /** Throws a GridotError that names the cause, and then leaves the old file whole. */
  write(name: string, text: string): void {
    const file = this.fileOf(name);
    this.load(name);
    attempt("make the folder of", file, () => mkdirSync(dirname(file), { recursive: true }));
    writeWhole(file, text);
  }

  remove(name: string): void {
    const file = this.fileOf(name);
    if (this.read(name) !== undefined)
      this.reporting(() => attempt("remove", file, () => rmSync(file, { force: true })));
  }

  /** Renames a damaged file, so that nothing is written over it. */
  setAside(name: string, error: GridotError): void {
    const file = this.fileOf(name);
    const setAside = `${file}.damaged-${randomUUID().slice(0, 8)}`;
    attempt("set aside the damaged file", file, () => renameSync(file, setAside));
    this.report({ error, setAside });
  }

  private load(name: string): T | undefined {
    const file = this.fileOf(name);
    if (!existsSync(file)) return undefined;
    const text = readText(file);
    let version: unknown;
    try {
      return this.format.parse(text, file);
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      version = versionOf(text, file);
      if (typeof version !== "number" || version <= this.format.version) return void this.setAside(name, error);
    }
    throw new GridotError(`this Gridot reads version ${this.format.version}, not ${version}; update Gridot`, { file });
  }

  private reporting<R>(act: () => R): R | undefined {
    try {
      return act();
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      // Another game may have removed the file since it was listed.
      if (existsSync(error.problems[0].file ?? "")) this.report({ error });
      return undefined;
    }
  }
}

function versionOf(text: string, file: string): unknown {
  try {
    const { data } = parseJson(text, file);
    return isObject(data) ? data.version : undefined;
  } catch {
    return undefined;
  }
}
