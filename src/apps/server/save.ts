import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { GridotError } from "../../base/errors.ts";
import { detectFormat } from "../../formats/read.ts";
import { inEncodingOf, writeWhole } from "../../platform/node/write.ts";
import { parseJson } from "../../scene/json/json.ts";
import { ABSENT, type FileEdit, type ProjectSnapshot } from "../studio/project/snapshot.ts";
import { readBytes, revisionOf } from "./disk.ts";
import type { GameFolder } from "./folder.ts";

export const fileEdits = z.array(z.object({ file: z.string(), revision: z.string(), text: z.string() }));

export class Conflict extends GridotError {}
export class Forbidden extends GridotError {}

/** Writes only files that the game was loaded from, and none unless every edit can be made. */
export function saveEdits(edits: readonly FileEdit[], snapshot: ProjectSnapshot, folder: GameFolder): void {
  const results = edits.map(({ file, revision, text }) => {
    const source = Object.hasOwn(snapshot.files, file) ? snapshot.files[file] : undefined;
    if (source?.problems && !source.writable) throw new Conflict(source.problems);
    if (!source?.writable || !folder.owns(file)) throw new Forbidden("the editor may not write this file", { file });
    const bytes = existsSync(file) ? readBytes(folder, file) : undefined;
    if (revision !== (bytes ? revisionOf(bytes) : ABSENT))
      throw new Conflict("this file has changed on disk, so nothing was saved; look at it, and save again", { file });
    if (detectFormat(text) === "json") parseJson(text, file);
    return { file, text: bytes ? inEncodingOf(bytes, text, file) : text };
  });
  for (const { file, text } of results) writeWhole(file, text);
}
