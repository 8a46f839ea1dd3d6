// The messages between the server and the page.

import type { Problem } from "../../../base/errors.ts";
import type { CompiledScripts } from "../../../scripting/compiled.ts";

/** The revision of a file that does not exist. */
export const ABSENT = "";

/** A file's text, or why it has none. */
export interface SourceFile {
  readonly text?: string;
  readonly problems?: readonly Problem[];
  /** Names these exact bytes on disk. */
  readonly revision: string;
  readonly writable: boolean;
}

export interface Failure {
  readonly problems: readonly Problem[];
}

/** What the command line asked for. */
export interface StudioOptions {
  readonly mode: "serve" | "edit";
  /** A shipped scene's name, or a file. */
  readonly game: string;
  readonly level?: number;
  readonly seed?: number;
  readonly set?: Readonly<Record<string, unknown>>;
  /** The file of a saved game to start from. Without `--scene`, it is the `game` too. */
  readonly save?: string;
  /** The games that the page may switch to. */
  readonly choices?: readonly string[];
}

/** Every file that the server read while loading the game, so that the page can load it too. */
export interface ProjectSnapshot {
  readonly session: StudioOptions;
  /** Grows with each change. */
  readonly serial: number;
  readonly files: Readonly<Record<string, SourceFile>>;
  /** Pictures and sounds, in base64. */
  readonly assets: Readonly<Record<string, string | Failure>>;
  readonly scriptIds: Readonly<Record<string, string>>;
  readonly shipped: Readonly<Record<string, string>>;
  /** The scripts of each level, by `bundleKey`. */
  readonly bundles: Readonly<Record<string, CompiledScripts | Failure>>;
  /** The text of the user's scripts, to show the line of a mistake. */
  readonly scriptTexts: Readonly<Record<string, string>>;
}

export const bundleKey = (ids: readonly string[]): string => ids.join("\n");

/** What the page needs besides the game on disk, since unsaved edits name it. Each is a key of the snapshot's table. */
export type Wanted = Readonly<Record<"files" | "assets" | "bundles", string[]>>;

/** The files of the game's folder that could be added to it. */
export type Listing = Readonly<Record<"levels" | "scripts" | "pictures" | "sounds", string[]>>;

/** A change to one file, made only if the file still is at `revision`. */
export interface FileEdit {
  readonly file: string;
  readonly revision: string;
  /** All of its new text. */
  readonly text: string;
}

export const ROUTES = {
  snapshots: "/api/snapshots",
  save: "/api/save",
  include: "/api/include",
  listing: "/api/listing",
  worker: "/studio-worker.js",
  hints: "/player-hints.js",
} as const;
