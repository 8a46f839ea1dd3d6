import { createHash } from "node:crypto";
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { fileError, tooLarge } from "../../platform/node/files.ts";
import type { GameFolder } from "./folder.ts";

export const revisionOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

/** A file as it is, BOM included, since a save must give back all that it does not change. */
export function readBytes(folder: GameFolder, file: string): Buffer {
  folder.assertReadable(file);
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new GridotError("this is a folder, a pipe or a device, not a file", { file });
    if (stats.size > LIMITS.fileBytes) throw tooLarge(file);
    return readFileSync(file);
  } catch (error) {
    throw fileError(error, "read", file);
  }
}

export function mayWrite(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return "";
  }
}

/** Detects changes by polling, which also works for renames, files that do not exist yet, and network drives. */
export class Stamps {
  private readonly stamps = new Map<string, string>();

  /** Call this before reading the file, so that no change falls between the two. */
  note(file: string): void {
    if (!this.stamps.has(file)) this.stamps.set(file, stampOf(file));
  }

  get changed(): boolean {
    return [...this.stamps].some(([file, stamp]) => stampOf(file) !== stamp);
  }
}
