import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { stripComments } from "jsonc-parser";
import { formatProblem, GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { printable } from "../../base/wording.ts";
import { detectFormat } from "../../formats/detect.ts";
import { decodeText, UNREADABLE, unreadableAt } from "../../formats/text/encoding.ts";

const CHUNK_BYTES = 64 * 1024;

export const tooLarge = (file: string): GridotError =>
  new GridotError(`past the limit of ${LIMITS.fileBytes / 2 ** 20} MB for a file`, { file });

/** A failed system call as an error that names the file and the cause. Other errors pass unchanged. */
export function fileError(error: unknown, verb: string, file: string): unknown {
  const { errno, code, message } = error as NodeJS.ErrnoException;
  if (code === undefined) return error;
  if (code === "EISDIR")
    return new GridotError(`cannot ${verb} this file: it is a directory; name a file in it`, { file });
  return new GridotError(`cannot ${verb} this file: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`, { file });
}

export function readBytes(file: string): Uint8Array {
  try {
    const descriptor = openSync(file, "r");
    try {
      return readUpToLimit(descriptor, file);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw fileError(error, "read", file);
  }
}

/** A file's text, without its BOM. */
export const readText = (file: string): string => decodeText(readBytes(file), file);

const warnedOf = new Set<string>();

/**
 * The text of a scene or a level file. A level file that is not UTF-8 is read with a warning, since its boards are
 * ASCII.
 */
export function readGameText(file: string): string {
  const bytes = readBytes(file);
  const text = decodeText(bytes, file);
  // Text with zeros is no level at all, as its reader will say.
  if (!text.includes(UNREADABLE) || isUtf8(bytes) || text.includes("\0")) return text;
  // A level file's reader leaves a garbled title out. A scene's texts would go on into saves and exports.
  const inValue = detectFormat(text) === "json" ? stripComments(text, " ").indexOf(UNREADABLE) : -1;
  const problem = unreadableAt(text, file, text.indexOf(UNREADABLE, inValue));
  if (inValue >= 0) throw new GridotError([problem]);
  if (!warnedOf.has(file)) process.stderr.write(`${printable(formatProblem(problem))}\n`);
  warnedOf.add(file);
  return text;
}

// A pipe or a device has no size to check beforehand, and may never end.
function readUpToLimit(descriptor: number, file: string): Buffer {
  const { size } = fstatSync(descriptor);
  const chunks: Buffer[] = [];
  for (let total = 0; Math.max(total, size) <= LIMITS.fileBytes; ) {
    const chunk = Buffer.allocUnsafe(total < size ? size - total : CHUNK_BYTES);
    const read = readSync(descriptor, chunk);
    if (read === 0) return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, read));
    total += read;
  }
  throw tooLarge(file);
}
