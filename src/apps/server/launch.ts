// From what the command line names to the options of a server.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { GridotError } from "../../base/errors.ts";
import { readGame } from "../../game/levels.ts";
import { isSave } from "../../game/save.ts";
import { readText } from "../../platform/node/files.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { valueAt } from "../../scene/edit/data.ts";
import { parseJson } from "../../scene/json/json.ts";
import { SCENE_VERSION } from "../../scene/resolve/resolver.ts";
import { normalPath } from "../studio/project/paths.ts";
import type { StudioOptions } from "../studio/project/snapshot.ts";
import { readBytes } from "./disk.ts";
import { folderOf, GameFolder } from "./folder.ts";
import type { ProjectOptions } from "./record.ts";

/** The scene that `gridot init` writes. */
const GAME_FILE = "game.json";

/** The shipped games in the order of the main menu. */
export function shippedGames(): string[] {
  const orderOf = (file: string): number => Number(valueAt(parseJson(readText(file), file).data, ["order"]) ?? 1e9);
  const games = [...nodeHost.shippedScenes()].map(([name, file]) => ({ name, order: orderOf(file) }));
  return games.sort((a, b) => a.order - b.order).map(({ name }) => name);
}

/** The game that a command line means: a shipped one, a file, or the game.json of a folder. */
export function gameNamed(name: string): string {
  if (!isShippedGame(name) && isFolder(name)) return normalPath(join(name, GAME_FILE));
  return /[/\\]/.test(name) ? normalPath(name) : name;
}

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
export function existingProject(session: StudioOptions, root?: string, scene?: string): ProjectOptions {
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
  return {
    session: { ...session, game: scene ?? file, save: file },
    saveFolder: folder,
    folder: scene === undefined ? folder : existingProject({ mode, game: scene }, root).folder,
  };
}

export const isNewLevel = (file: string): boolean =>
  existsSync(file) ? /\.json$/i.test(file) && statSync(file).size === 0 : extname(file) !== "";

/** What a new level extends for want of another: its project's game, or else the first shipped one. */
function gameBeside(file: string): string {
  const game = join(folderOf(file), GAME_FILE);
  return game !== resolve(file) && existsSync(game) ? game : shippedGames()[0];
}

/** Nothing is written until the first save. The page draws the first rows, since only it knows the legend. */
export function newProject(session: StudioOptions, base = gameBeside(session.game), root?: string): ProjectOptions {
  const file = session.game;
  if (extname(file).toLowerCase() !== ".json")
    throw new GridotError("there is no such file; to start a new level, end its name in .json", { file });
  if (!isFolder(dirname(file))) throw new GridotError("its folder does not exist; make that first", { file });
  readGame(nodeHost, base);
  // A new level belongs to the game that it extends, which may lie a folder above it.
  const owner = isShippedGame(base) || !new GameFolder(folderOf(base)).holds(file) ? file : base;
  const folder = gameFolder(owner, root);
  folder.assertReadable(file);
  const path = relative(dirname(file), base).replaceAll(sep, "/");
  const reference = isShippedGame(base) ? base : path.startsWith("../") ? path : `./${path}`;
  const title = basename(file) === GAME_FILE ? basename(dirname(resolve(file))) : basename(file, extname(file));
  const level = { version: SCENE_VERSION, extends: reference, title, map: [] };
  return { session, folder, newText: `${JSON.stringify(level, null, 2)}\n` };
}
