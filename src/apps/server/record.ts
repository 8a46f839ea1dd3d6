import { existsSync } from "node:fs";
import { GridotError } from "../../base/errors.ts";
import { decodeText } from "../../formats/text/encoding.ts";
import { openGame } from "../../game/open.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { decodable } from "../../platform/node/images/decodable.ts";
import type { Host } from "../../scene/host.ts";
import { levelsOf } from "../studio/project/game-levels.ts";
import { attempt } from "../studio/project/page-host.ts";
import { baseName, normalPath, resolvePath } from "../studio/project/paths.ts";
import {
  ABSENT,
  bundleKey,
  type Failure,
  type ProjectSnapshot,
  type SourceFile,
  type StudioOptions,
  type Wanted,
} from "../studio/project/snapshot.ts";
import { compileForPage } from "./compile.ts";
import { mayWrite, readBytes, revisionOf, type Stamps } from "./disk.ts";
import type { GameFolder } from "./folder.ts";

export interface ProjectOptions {
  readonly session: StudioOptions;
  readonly folder: GameFolder;
  /** With `--scene`, the save may lie outside the game's folder. */
  readonly saveFolder?: GameFolder;
  /** Stands in for the game's file until that is first saved. */
  readonly newText?: string;
}

const cached = <T>(table: Map<string, T>, key: string, find: () => T): T =>
  table.get(key) ?? (table.set(key, find()).get(key) as T);

const isVisible = (file: string): boolean => !baseName(file).startsWith(".");

/** Loads every level as far as its scripts, and keeps all that was read on the way. The page shows the mistakes. */
export async function recordGame(
  options: ProjectOptions,
  wanted: Wanted,
  stamps: Stamps,
): Promise<Omit<ProjectSnapshot, "serial">> {
  const { session, folder } = options;
  const files = new Map<string, SourceFile>();
  const assets = new Map<string, Buffer | Failure>();
  const scriptIds = new Map<string, string>();
  const bundles = new Set(wanted.bundles);
  const shipped = new Map([...nodeHost.shippedScenes()].map(([name, file]) => [name, normalPath(file)]));
  const host = {
    read(file) {
      stamps.note(file);
      const { text = "", problems } = cached(files, file, () => readSource(file, options));
      if (problems) throw new GridotError(problems);
      return text;
    },
    readBytes(file) {
      stamps.note(file);
      const asset = cached(assets, file, () => {
        const { value, problems } = attempt(() => Buffer.from(decodable(readBytes(folder, file))));
        return value ?? { problems };
      });
      if ("problems" in asset) throw new GridotError(asset.problems);
      return asset;
    },
    findAbove(file, extension) {
      const path = nodeHost.findAbove?.(file, extension);
      const found = path && normalPath(path);
      // It may lie above the game's folder. No scene or page can choose it, so it is read nonetheless.
      if (found) cached(files, found, () => ({ text: nodeHost.read(found), revision: ABSENT, writable: false }));
      return found;
    },
    resolve: resolvePath,
    scriptId: (file) => cached(scriptIds, file, () => nodeHost.scriptId(file)),
    shippedScenes: () => shipped,
    loadScripts(ids) {
      bundles.add(bundleKey(ids));
      throw new GridotError("scripts run in the page alone");
    },
  } satisfies Host;
  const { game, save } = session;
  if (save === game) attempt(() => openGame(host, game));
  const levels = attempt(() => levelsOf(host, session)).value;
  for (let number = 1; number <= (levels?.count ?? 0); number++) attempt(() => levels?.scene(number));
  for (const file of wanted.files.filter(isVisible)) attempt(() => host.read(file));
  for (const file of wanted.assets.filter(isVisible)) attempt(() => host.readBytes(file));
  const compiled = await Promise.all([...bundles].map((key) => compileForPage(key.split("\n"), folder, stamps)));
  const encoded = [...assets].map(([file, asset]) => [file, "problems" in asset ? asset : asset.toString("base64")]);
  return {
    session,
    files: Object.fromEntries(files),
    assets: Object.fromEntries(encoded),
    scriptIds: Object.fromEntries(scriptIds),
    shipped: Object.fromEntries(shipped),
    bundles: Object.fromEntries([...bundles].map((key, at) => [key, compiled[at].scripts])),
    scriptTexts: Object.assign({}, ...compiled.map(({ scriptTexts }) => scriptTexts)),
  };
}

function readSource(file: string, { session, folder, saveFolder = folder, newText }: ProjectOptions): SourceFile {
  const isOpen = session.mode === "edit" && folder.owns(file);
  const standIn = file === session.game ? newText : undefined;
  const isAbsent = !existsSync(file);
  if (standIn !== undefined && isAbsent) return { text: standIn, revision: ABSENT, writable: isOpen };
  const { value, problems } = attempt(() => {
    const bytes = readBytes(file === session.save ? saveFolder : folder, file);
    const text = decodeText(bytes, file) || (standIn ?? "");
    return { text, revision: revisionOf(bytes), writable: isOpen && mayWrite(file) };
  });
  // A file that was deleted while it was being edited can be written again.
  return value ?? { problems, revision: ABSENT, writable: isOpen && isAbsent };
}
