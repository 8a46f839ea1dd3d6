// One file in the editor's hands: the text that it was read from, and what it should say now.

import { detectFormat } from "../../../formats/read.ts";
import { parseJson } from "../../../scene/json/json.ts";
import { type Collection, readCollection, writeCollection } from "./collection.ts";
import { isEqual } from "./data.ts";
import { type ListFormat, listFormatOf } from "./list-formats.ts";
import { type Matcher, recognize } from "./recognize.ts";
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
  return {
    file,
    text,
    isJson,
    holds: isJson ? undefined : listFormatOf(text).holds,
    data: recognize(data, known, match),
  };
}

export const unchanged = (original: Original): Content => ({ original, data: original.data });

const texts = new WeakMap<Content, string>();

/** The original text with the least change that makes it say the data. Throws if its format cannot. */
export function textOf(content: Content): string {
  const { file, text, isJson, data } = content.original;
  if (isEqual(data, content.data)) return text;
  const written =
    texts.get(content) ??
    (isJson
      ? writeJson(text, data, content.data)
      : writeCollection(text, file, data as Collection, content.data as Collection));
  texts.set(content, written);
  return written;
}
