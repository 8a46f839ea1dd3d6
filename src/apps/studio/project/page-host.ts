import { GridotError, messageOf, type Problem } from "../../../base/errors.ts";
import { LIMITS } from "../../../base/limits.ts";
import type { Host } from "../../../scene/host.ts";
import { evaluateScripts } from "../../../scripting/evaluate.ts";
import { baseName, resolvePath } from "./paths.ts";
import { bundleKey, type Failure, type ProjectSnapshot, type Wanted } from "./snapshot.ts";

export const nothingWanted = (): Wanted => ({ files: [], assets: [], bundles: [] });

export function problemsOf(error: unknown): readonly Problem[] {
  return error instanceof GridotError ? error.problems : [{ message: messageOf(error) }];
}

/** What `load` gives, or else the mistakes that it throws. */
export function attempt<T>(load: () => T): { value?: T; problems: readonly Problem[] } {
  try {
    return { value: load(), problems: [] };
  } catch (error) {
    return { problems: problemsOf(error) };
  }
}

function answer<Table extends keyof Wanted>(
  snapshot: ProjectSnapshot,
  table: Table,
  key: string,
  missed: Wanted,
): Exclude<ProjectSnapshot[Table][string], Failure> {
  if (!Object.hasOwn(snapshot[table], key)) {
    missed[table].push(key);
    throw new GridotError("the server has not sent this file yet", { file: key.split("\n")[0] });
  }
  const found = snapshot[table][key];
  const { problems } = found as Partial<Failure>;
  if (problems) throw new GridotError(problems);
  return found as Exclude<ProjectSnapshot[Table][string], Failure>;
}

export const textIn = (snapshot: ProjectSnapshot, file: string, missed = nothingWanted()): string =>
  answer(snapshot, "files", file, missed).text ?? "";

/** The same bytes for the same file, so that music plays on, and a picture is not decoded again. */
const decoded = new Map<string, { base64: string; bytes: Uint8Array }>();

function decode(file: string, base64: string): Uint8Array {
  const known = decoded.get(file);
  if (known?.base64 === base64) return known.bytes;
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  decoded.set(file, { base64, bytes });
  return bytes;
}

function nearestAbove(files: readonly string[], from: string, extension: string): string | undefined {
  const candidates = files.filter((file) => file.endsWith(extension));
  for (let up = 0; up < LIMITS.nesting && candidates.length > 0; up++) {
    const found = candidates.find((file) => file === resolvePath(from, "../".repeat(up) + baseName(file)));
    if (found) return found;
  }
  return undefined;
}

/** Answers as the disk did. What the snapshot lacks is noted in `missed`. */
export function pageHost(snapshot: ProjectSnapshot, missed = nothingWanted()): Host {
  const shipped = new Map(Object.entries(snapshot.shipped));
  return {
    read: (file) => textIn(snapshot, file, missed),
    readBytes: (file) => decode(file, answer(snapshot, "assets", file, missed)),
    findAbove: (file, extension) => nearestAbove(Object.keys(snapshot.files), file, extension),
    resolve: resolvePath,
    scriptId: (file) => (Object.hasOwn(snapshot.scriptIds, file) ? snapshot.scriptIds[file] : file),
    shippedScenes: () => shipped,
    loadScripts: (ids) => evaluateScripts(answer(snapshot, "bundles", bundleKey(ids), missed), ids),
  };
}
