// What the server and the page say to each other.

import type { Problem } from "../../../base/errors.ts";
import type { LevelChange } from "../../../formats/replace-level.ts";
import type { Path } from "../../../scene/json/document.ts";

export interface SourceFile {
  readonly text: string;
  /** Names these exact bytes on disk; empty for a file that is yet to be written. */
  readonly revision: string;
  readonly writable: boolean;
}

/** The script, by its index in `sources`, and the line and column that a line of compiled code came from. */
export type LineOrigin = readonly [source: number, line: number, column: number] | null;

export interface CompiledScripts {
  readonly code: string;
  readonly sources: readonly { readonly file: string; readonly shipped: boolean }[];
  readonly lines: readonly LineOrigin[];
}

export interface Failure {
  readonly problems: readonly Problem[];
}

/** What the command line asked for. */
export interface Session {
  readonly mode: "serve" | "edit";
  /** A shipped scene's name, or a file. */
  readonly game: string;
  readonly level?: number;
  readonly seed?: number;
  readonly set?: Readonly<Record<string, unknown>>;
  /** A saved game to start from. Without a scene beside it, it is the `game` too. */
  readonly save?: { readonly file: string; readonly text: string };
  /** The games that the page may switch to. */
  readonly choices?: readonly string[];
}

/** Every answer that the disk gave while a game was loaded, so that the page can load it again by itself. */
export interface Snapshot {
  readonly session: Session;
  /** Grows with each change. */
  readonly serial: number;
  readonly files: Readonly<Record<string, SourceFile | Failure>>;
  /** By `referenceKey`. */
  readonly references: Readonly<Record<string, string>>;
  readonly scriptIds: Readonly<Record<string, string>>;
  readonly shipped: Readonly<Record<string, string>>;
  readonly scripts: CompiledScripts | Failure;
  /** The text of the user's scripts, to show the line of a mistake. */
  readonly scriptTexts: Readonly<Record<string, string>>;
}

export const referenceKey = (from: string, reference: string): string => `${from}\0${reference}`;

/** Without a value, the key is removed. */
export interface ValueEdit {
  readonly path: Path;
  readonly value?: unknown;
}

/** A change to one file, made only if the file still is at `revision`. */
export interface FileEdit {
  readonly file: string;
  readonly revision: string;
  /** For a JSON file. */
  readonly values: readonly ValueEdit[];
  /** For a file in any other format. */
  readonly level?: LevelChange & { readonly index: number };
}

export const ROUTES = {
  snapshots: "/api/snapshots",
  save: "/api/save",
  worker: "/studio-worker.js",
  hints: "/player-hints.js",
} as const;
