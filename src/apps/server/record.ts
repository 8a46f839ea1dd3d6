import { existsSync } from "node:fs";
import { GridotError } from "../../base/errors.ts";
import { Levels } from "../../game/levels.ts";
import { openGame } from "../../game/open.ts";
import { nodeHost } from "../../platform/node/host.ts";
import type { Host } from "../../scene/host.ts";
import {
  type Failure,
  referenceKey,
  type Session,
  type Snapshot,
  type SourceFile,
} from "../studio/project/snapshot.ts";
import { compileForPage } from "./compile.ts";
import { ABSENT, mayWrite, readBytes, revisionOf, type Stamps } from "./disk.ts";
import type { GameFolder } from "./folder.ts";

export interface ProjectOptions {
  readonly session: Session;
  readonly folder: GameFolder;
  /** Stands in for the game's file until that is first saved. */
  readonly newText?: string;
}

/** The page meets the same mistakes when it loads the game, and shows them. */
function despiteMistakes<T>(load: () => T): T | undefined {
  try {
    return load();
  } catch (error) {
    if (error instanceof GridotError) return undefined;
    throw error;
  }
}

/** Loads every level as far as its scripts, and keeps all that was read on the way. */
export async function recordGame(options: ProjectOptions, stamps: Stamps): Promise<Omit<Snapshot, "serial">> {
  const { session, folder } = options;
  const files = new Map<string, SourceFile | Failure>();
  const references = new Map<string, string>();
  const scriptIds = new Map<string, string>();
  const scripts = new Set<string>();
  const kept = <T>(table: Map<string, T>, key: string, find: () => T): T =>
    table.get(key) ?? (table.set(key, find()).get(key) as T);
  const host: Host = {
    read(file) {
      stamps.note(file);
      const source = kept(files, file, () => readSource(file, options));
      if ("problems" in source) throw new GridotError(source.problems);
      return source.text;
    },
    resolve: (from, reference) =>
      kept(references, referenceKey(from, reference), () => nodeHost.resolve(from, reference)),
    scriptId: (file) => kept(scriptIds, file, () => nodeHost.scriptId(file)),
    shippedScenes: nodeHost.shippedScenes,
    loadScripts(ids) {
      for (const id of ids) scripts.add(id);
      throw new GridotError("scripts run in the page alone");
    },
  };
  const { game, save, set } = session;
  if (save?.file === game) despiteMistakes(() => openGame(host, game, {}, save.text));
  const levels = save?.file === game ? undefined : despiteMistakes(() => new Levels(host, game, undefined, set));
  for (let number = 1; number <= (levels?.count ?? 0); number++) despiteMistakes(() => levels?.scene(number));
  return {
    session,
    files: Object.fromEntries(files),
    references: Object.fromEntries(references),
    scriptIds: Object.fromEntries(scriptIds),
    shipped: Object.fromEntries(host.shippedScenes()),
    ...(await compileForPage([...scripts], folder, stamps)),
  };
}

function readSource(file: string, { session, folder, newText }: ProjectOptions): SourceFile | Failure {
  const isOpen = session.mode === "edit" && folder.owns(file);
  const standIn = file === session.game ? newText : undefined;
  if (standIn !== undefined && !existsSync(file)) return { text: standIn, revision: ABSENT, writable: isOpen };
  try {
    const bytes = readBytes(folder, file);
    const text = new TextDecoder().decode(bytes) || (standIn ?? "");
    return { text, revision: revisionOf(bytes), writable: isOpen && mayWrite(file) };
  } catch (error) {
    if (error instanceof GridotError) return { problems: error.problems };
    throw error;
  }
}
