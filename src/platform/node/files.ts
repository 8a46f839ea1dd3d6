import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";

const CHUNK_BYTES = 64 * 1024;

export const tooLarge = (file: string): GridotError =>
  new GridotError(`past the limit of ${LIMITS.fileBytes / 2 ** 20} MB for a file`, { file });

/** A failed system call as an error that names the file and the cause. Other errors pass unchanged. */
export function fileError(error: unknown, verb: string, file: string): unknown {
  const { errno, code, message } = error as NodeJS.ErrnoException;
  if (code === undefined) return error;
  return new GridotError(`cannot ${verb} this file: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`, { file });
}

/** A file's text, without its BOM. */
export function readText(file: string): string {
  try {
    const descriptor = openSync(file, "r");
    try {
      return new TextDecoder().decode(readUpToLimit(descriptor, file));
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw fileError(error, "read", file);
  }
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
