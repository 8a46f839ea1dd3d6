import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { GridotError, placed } from "../../base/errors.ts";
import { detectFormat } from "../../formats/read.ts";
import { rewriteLevel } from "../../formats/write.ts";
import { writeWhole } from "../../platform/node/write.ts";
import { parseJson } from "../../scene/json/json.ts";
import { editJson } from "../studio/project/edit-json.ts";
import type { FileEdit, Snapshot } from "../studio/project/snapshot.ts";
import { ABSENT, readBytes, revisionOf } from "./disk.ts";
import type { GameFolder } from "./folder.ts";

const BOM = "\ufeff";

const rows = z.array(z.string());
const fileEdits = z.array(
  z.object({
    file: z.string(),
    revision: z.string(),
    values: z.array(
      z.object({ path: z.array(z.union([z.string(), z.int()])).check(z.minLength(1)), value: z.optional(z.json()) }),
    ),
    level: z.optional(z.object({ index: z.int(), map: rows, target: z.optional(rows), title: z.optional(z.string()) })),
  }),
);

export class Conflict extends GridotError {}
export class Forbidden extends GridotError {}

export function parseEdits(body: string): FileEdit[] {
  const { data } = fileEdits.safeParse(parseJson(body, "the request").data);
  if (data) return data;
  throw new GridotError("this is not a list of edits");
}

/** Writes only files that the game was loaded from, and none unless every edit can be made. */
export function saveEdits(edits: readonly FileEdit[], snapshot: Snapshot, folder: GameFolder): void {
  const results = edits.map((edit) => {
    const { file, revision } = edit;
    const source = Object.hasOwn(snapshot.files, file) ? snapshot.files[file] : undefined;
    if (source && "problems" in source) throw new Conflict(source.problems);
    if (!source?.writable || !folder.owns(file)) throw new Forbidden("the editor may not write this file", { file });
    const bytes = existsSync(file) ? readBytes(folder, file) : undefined;
    if (revision !== (bytes ? revisionOf(bytes) : ABSENT))
      throw new Conflict("this file has changed on disk, so nothing was saved; look at it, and save again", { file });
    if (bytes && !isUtf8(bytes))
      throw new GridotError("this file is not UTF-8, and saving would spoil its letters; convert it first", { file });
    const text = bytes?.toString() || source.text;
    const mark = text.startsWith(BOM) ? BOM : "";
    return { file, text: mark + edited(text.slice(mark.length), edit) };
  });
  for (const { file, text } of results) writeWhole(file, text);
}

function edited(text: string, { file, values, level }: FileEdit): string {
  try {
    if (detectFormat(text) !== "json") return level ? rewriteLevel(text, file, level.index, level) : text;
    const result = values.reduce(editJson, text);
    parseJson(result, file);
    return result;
  } catch (error) {
    throw placed(error, { file });
  }
}
