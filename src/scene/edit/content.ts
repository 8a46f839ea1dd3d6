// A file being edited: the text that was read from disk, and its data with the edits so far.

import { detectFormat } from "../../formats/read.ts";
import { parseJson } from "../json/json.ts";
import { type LevelCollection, readCollection, writeCollection } from "./collection.ts";
import { isEqual } from "./data.ts";
import { assignIds, byPlace, type Matcher } from "./ids.ts";
import { type ListFormat, listFormatOf } from "./list-formats.ts";
import { writeJson } from "./write-json.ts";

/** A file of another format than JSON has the data of a `Collection`. */
export interface Original {
  readonly file: string;
  readonly text: string;
  readonly isJson: boolean;
  /** What it can hold, if it is not JSON. */
  readonly holds?: ListFormat["holds"];
  readonly data: unknown;
}

export interface Content {
  readonly original: Original;
  readonly data: unknown;
}

/** `known` is the data that the file held before. */
export function readOriginal(file: string, text: string, known?: unknown, match?: Matcher): Original {
  const isJson = detectFormat(text) === "json";
  const data = isJson ? parseJson(text, file).data : readCollection(text, file);
  const holds = isJson ? undefined : listFormatOf(text).holds;
  const holdsOneLevel = holds?.includes("levels") === false;
  return { file, text, isJson, holds, data: assignIds(data, known, holdsOneLevel ? byPlace : match) };
}

export const unchanged = (original: Original): Content => ({ original, data: original.data });

const texts = new WeakMap<Content, string>();

/** The data as text, with as little of the original text changed as possible. Throws if the format cannot hold it. */
export function textOf(content: Content): string {
  const { file, text, isJson, data } = content.original;
  if (isEqual(data, content.data)) return text;
  const written =
    texts.get(content) ??
    (isJson
      ? writeJson(text, data, content.data)
      : writeCollection(text, file, data as LevelCollection, content.data as LevelCollection));
  texts.set(content, written);
  return written;
}
