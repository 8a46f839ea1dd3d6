import type { Place } from "../../base/errors.ts";
import type { Host } from "../host.ts";

export type Path = readonly (string | number)[];
export type JsonObject = Record<string, unknown>;

/** A parsed file, with the source location of each value. */
export interface Document {
  readonly file: string;
  readonly data: unknown;
  /** Of a level file that does not say which scene it extends: the shipped one that `opens` this format. */
  readonly format?: string;
  /** Further keys, which depend on what the document extends. Their paths are resolved already. */
  within?(inherited: JsonObject, host: Host): Pick<Document, "locate"> & { data: JsonObject };
  /** The place of a key, an item, or one character of a string. */
  locate(path: Path): Place;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** How many steps of `path` exist in `data`. */
export function depthOf(data: unknown, path: Path): number {
  let value = data;
  for (const [depth, step] of path.entries()) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, step)) return depth;
    value = (value as JsonObject)[step];
  }
  return path.length;
}

/** The part of a document at `path`, as a document of its own. */
export function subdocument(whole: Document, path: Path, data: unknown): Document {
  return { file: whole.file, data, locate: (rest) => whole.locate([...path, ...rest]) };
}
