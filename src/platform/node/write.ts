import { isUtf8 } from "node:buffer";
import { readdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { encodingOf } from "../../formats/text/encoding.ts";
import { fileError, tooLarge } from "./files.ts";

const TEMPORARY_FILE = /^\.gridot-(\d+)-[\da-f-]{36}\.tmp$/;

const BOM = "\ufeff";

const sweptFolders = new Set<string>();

/** New text for a file that held `bytes`, with its BOM. It refuses a file that writing as UTF-8 would damage. */
export function inEncodingOf(bytes: Uint8Array, text: string, file: string): string {
  // ASCII is the same in every encoding that a file can declare.
  if (!isUtf8(bytes) || (encodingOf(bytes) !== "utf-8" && /[^\0-~]/.test(text)))
    throw new GridotError("this file is not UTF-8, and saving would spoil its letters; convert it first", { file });
  return (Buffer.from(bytes.subarray(0, 3)).toString() === BOM ? BOM : "") + text;
}

/**
 * Replaces a file in one step, so that a failure leaves the old one whole. It refuses what could not be read back.
 * write-file-atomic would not do: it takes a short write, as on a nearly full disk, for a whole one.
 */
export function writeWhole(file: string, content: string | Uint8Array): void {
  const bytes = Buffer.from(content);
  if (bytes.length > LIMITS.fileBytes) throw tooLarge(file);
  try {
    const old = statSync(file, { throwIfNoEntry: false });
    // A pipe or a device is written to, never replaced.
    if (old && !old.isFile()) writeFileSync(file, bytes);
    else replace(old ? realpathSync(file) : file, bytes, old?.mode);
  } catch (error) {
    throw fileError(error, "write", file);
  }
}

function replace(file: string, bytes: Buffer, mode: number | undefined): void {
  removeAbandonedFiles(dirname(file));
  const temporary = join(dirname(file), `.gridot-${process.pid}-${crypto.randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, bytes, { flag: "wx", flush: true, mode });
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Removes the temporary files of processes that were killed while they wrote. */
function removeAbandonedFiles(folder: string): void {
  if (sweptFolders.has(folder)) return;
  sweptFolders.add(folder);
  try {
    for (const name of readdirSync(folder)) {
      const writer = TEMPORARY_FILE.exec(name)?.[1];
      if (writer && !isRunning(Number(writer))) rmSync(join(folder, name), { force: true });
    }
  } catch {
    // If the folder is at fault, the write itself will say so.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
