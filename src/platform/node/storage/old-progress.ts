// Progress of version 1, which named games and layouts by their SHA-256. Its files are read, and never changed.

import { createHash } from "node:crypto";
import { Documents, isText, type RecordContext } from "../../../play/records/documents.ts";
import type { GameSource } from "../../../play/source.ts";

interface OldProgress {
  readonly game: string;
  readonly solved: readonly string[];
}

const sha = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

export function oldProgress(context: RecordContext, game: string): OldProgress | undefined {
  return new Documents<OldProgress>(context, 1, ({ solved }) => solved.every(isText)).read(`progress/${sha(game)}`);
}

/** The numbers of the levels that it has as solved. */
export function solvedBefore(context: RecordContext, { name, levels }: GameSource): number[] {
  const solved = new Set(oldProgress(context, name)?.solved);
  if (solved.size === 0) return [];
  return levels.flatMap(({ data }, index) =>
    solved.has(sha(JSON.stringify([data.map, data.target]))) ? index + 1 : [],
  );
}
