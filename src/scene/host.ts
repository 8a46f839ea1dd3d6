import type { Place } from "../base/errors.ts";

/** Begins the id of a script that comes with Gridot; the rest is its path under scripts/. */
export const SHIPPED_SCRIPT = "gridot:";

/** A scene's scripts, compiled and run as one bundle. */
export interface ScriptModules {
  /** Each script's exports, by its id. */
  readonly exports: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** The script line that an error came from, or on which a function stands. */
  locate(subject: unknown): Place | undefined;
  /** The compiled text of them all. */
  readonly code?: string;
}

export const NO_SCRIPTS: ScriptModules = { exports: {}, locate: () => undefined };

/** Access to files and to the script compiler. It is injected, so that the engine runs in Node and in browsers. */
export interface Host {
  /** A file's text. Throws a GridotError that names the file. */
  read(file: string): string;
  /** The content of a picture or a sound file. It fails as `read` does. */
  readBytes?(file: string): Uint8Array;
  /** Resolves `reference` relative to the file `from`. */
  resolve(from: string, reference: string): string;
  /** The nearest file with this extension in the folder of `file`, or above it. */
  findAbove?(file: string, extension: string): string | undefined;
  /** The file of each shipped scene, by name. */
  shippedScenes(): ReadonlyMap<string, string>;
  /** A user's script is known by its file, a shipped one by SHIPPED_SCRIPT and its path. */
  scriptId(file: string): string;
  loadScripts(ids: readonly string[]): ScriptModules;
}
