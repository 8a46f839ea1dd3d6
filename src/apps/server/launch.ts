// From what the command line names to the options of a server.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { GridotError } from "../../base/errors.ts";
import { readGame } from "../../game/levels.ts";
import { isSave } from "../../game/save.ts";
import { readText } from "../../platform/node/files.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { SCENE_VERSION } from "../../scene/resolve/resolver.ts";
import type { Session } from "../studio/project/snapshot.ts";
import { readBytes } from "./disk.ts";
import { folderOf, GameFolder } from "./folder.ts";
import type { ProjectOptions } from "./record.ts";

/** What is served without a game, and what a new level extends for want of another. */
export const FIRST_GAME = "stones";

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
const isShippedGame = (game: string): boolean => nodeHost.shippedScenes().has(game);

function gameFolder(file: string, root: string | undefined): GameFolder {
  if (root !== undefined && !isFolder(root)) throw new GridotError("--root must name a folder", { file: root });
  const folder = new GameFolder(root ?? folderOf(file));
  folder.assertReadable(file);
  return folder;
}

/**
 * A game that cannot be read is refused here. Mistakes inside it are for the page to show.
 * `scene` is the game of a save with scripts of its own.
 */
export function existingProject(session: Session, root?: string, scene?: string): ProjectOptions {
  const { game: file, mode, level, seed, set } = session;
  const folder = isShippedGame(file) ? new GameFolder() : gameFolder(file, root);
  const text = readGame({ ...nodeHost, read: (named) => readBytes(folder, named).toString() }, file);
  if (!isSave(text)) {
    if (scene !== undefined) throw new GridotError("--scene is for a save, and this is none; leave it out", { file });
    return { session, folder };
  }
  if (mode === "edit") throw new GridotError("this is a saved game; name its scene or level file instead", { file });
  if ((level ?? seed ?? set) !== undefined)
    throw new GridotError("a save goes on as it began; leave out --level, --seed and --set", { file });
  const save = { file, text: readText(file) };
  return {
    session: { ...session, game: scene ?? file, save },
    folder: scene === undefined ? new GameFolder() : existingProject({ mode, game: scene }, root).folder,
  };
}

export const isNewLevel = (file: string): boolean =>
  existsSync(file) ? /\.json$/i.test(file) && statSync(file).size === 0 : extname(file) !== "";

/** The scene that `gridot init` writes, if the file belongs to such a project. */
function gameBeside(file: string): string {
  const game = join(folderOf(file), "game.json");
  return game !== resolve(file) && existsSync(game) ? game : FIRST_GAME;
}

/** Nothing is written until the first save. The page draws the first rows, since only it knows the legend. */
export function newProject(session: Session, base = gameBeside(session.game), root?: string): ProjectOptions {
  const file = session.game;
  if (extname(file).toLowerCase() !== ".json")
    throw new GridotError("there is no such file; to start a new level, end its name in .json", { file });
  if (!isFolder(dirname(file))) throw new GridotError("its folder does not exist; make that first", { file });
  readGame(nodeHost, base);
  // A new level belongs to the game that it extends, which may lie a folder above it.
  const home = isShippedGame(base) || !new GameFolder(folderOf(base)).holds(file) ? file : base;
  const folder = gameFolder(home, root);
  folder.assertReadable(file);
  const path = relative(dirname(file), base).replaceAll(sep, "/");
  const reference = isShippedGame(base) ? base : path.startsWith("../") ? path : `./${path}`;
  const level = { version: SCENE_VERSION, extends: reference, title: basename(file, extname(file)), map: [] };
  return { session, folder, newText: `${JSON.stringify(level, null, 2)}\n` };
}
