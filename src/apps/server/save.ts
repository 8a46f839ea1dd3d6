import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { GridotError, placed } from "../../base/errors.ts";
import { detectFormat } from "../../formats/read.ts";
import { rewriteLevel } from "../../formats/replace-level.ts";
import { encodingOf } from "../../formats/text/encoding.ts";
import { writeWhole } from "../../platform/node/write.ts";
import { parseJson } from "../../scene/json/json.ts";
import { texts } from "../../scene/json/shapes.ts";
import { readOriginal, textOf } from "../studio/files/content.ts";
import { valueAt, withValue } from "../studio/files/data.ts";
import { ABSENT, type FileEdit, type Snapshot } from "../studio/project/snapshot.ts";
import { readBytes, revisionOf } from "./disk.ts";
import type { GameFolder } from "./folder.ts";

const BOM = "\ufeff";

const path = z.array(z.union([z.string(), z.int()])).check(z.minLength(1));

export const fileEdits = z.array(
  z.object({
    file: z.string(),
    revision: z.string(),
    text: z.optional(z.string()),
    values: z.optional(z.array(z.object({ path, value: z.optional(z.json()) }))),
    level: z.optional(
      z.object({ index: z.int(), map: texts, target: z.optional(texts), title: z.optional(z.string()) }),
    ),
  }),
);

export class Conflict extends GridotError {}
export class Forbidden extends GridotError {}

/** Writes only files that the game was loaded from, and none unless every edit can be made. */
export function saveEdits(edits: readonly FileEdit[], snapshot: Snapshot, folder: GameFolder): void {
  const results = edits.map((edit) => {
    const { file, revision } = edit;
    const source = Object.hasOwn(snapshot.files, file) ? snapshot.files[file] : undefined;
    if (source?.problems && !source.writable) throw new Conflict(source.problems);
    if (!source?.writable || !folder.owns(file)) throw new Forbidden("the editor may not write this file", { file });
    const bytes = existsSync(file) ? readBytes(folder, file) : undefined;
    if (revision !== (bytes ? revisionOf(bytes) : ABSENT))
      throw new Conflict("this file has changed on disk, so nothing was saved; look at it, and save again", { file });
    const text = edit.text ?? edited(source.text ?? "", edit);
    // ASCII is the same in every encoding that a file can declare.
    if (bytes && (!isUtf8(bytes) || (encodingOf(bytes) !== "utf-8" && /[^\0-~]/.test(text))))
      throw new GridotError("this file is not UTF-8, and saving would spoil its letters; convert it first", { file });
    if (detectFormat(text) === "json") parseJson(text, file);
    return { file, text: (bytes?.toString().startsWith(BOM) ? BOM : "") + text };
  });
  for (const { file, text } of results) writeWhole(file, text);
}

function edited(text: string, { file, values = [], level }: FileEdit): string {
  try {
    if (detectFormat(text) !== "json") return level ? rewriteLevel(text, file, level.index, level) : text;
    const original = readOriginal(file, text);
    const data = values.reduce((before, { path, value }) => {
      const item = path.slice(0, path.findLastIndex(Number.isInteger) + 1);
      if (valueAt(before, item) === undefined) throw new GridotError(`the file has no ${item.join(".")} to change`);
      return withValue(before, path, value);
    }, original.data);
    return textOf({ original, data });
  } catch (error) {
    throw placed(error, { file });
  }
}
