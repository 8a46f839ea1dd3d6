// Finds the game that a save was made in, so that its later levels follow.

import { GridotError, unlessBroken } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import type { Host } from "../scene/host.ts";
import { isShipped } from "../scene/registry.ts";
import { findLevel, type LevelData, levelKey, levelKeys } from "./identity.ts";
import { Levels } from "./levels.ts";
import type { SaveData } from "./restore.ts";
import { baseName } from "./save.ts";

/** The number that the saved level has now, if the game has it. */
export function levelIn(levels: Levels, { scene, level }: SaveData): number | undefined {
  const key = levelKey(scene as LevelData);
  const dataOf = (index: number): LevelData => unlessBroken(() => levels.all[index]?.draft().data) ?? {};
  if (levelKey(dataOf(Math.min(level, levels.count) - 1)) === key) return level;
  return findLevel(key, levelKeys(levels.all.map((_, index) => dataOf(index))), level - 1) + 1 || undefined;
}

/**
 * The shipped game or the file that the save in `file` was made in. A save is not trusted, so a file counts only if it
 * has the saved level, and none of its levels has a script of its own.
 */
export function findSavedGame(host: Host, file: string, save: SaveData): string | undefined {
  if (host.shippedScenes().has(save.game)) return save.game;
  const places = new Set([host.resolve(file, save.game), save.game, host.resolve(file, baseName(save.game))]);
  return [...places].find((place) => {
    let hasScripts = false;
    const scriptId = (script: string): string => {
      const id = host.scriptId(script);
      hasScripts ||= !isShipped(id);
      return id;
    };
    return unlessBroken(() => {
      const levels = new Levels({ ...host, scriptId }, place);
      if (levelIn(levels, save) === undefined) return false;
      for (const { draft } of levels.all) unlessBroken(draft);
      return !hasScripts;
    });
  });
}

/**
 * The levels of `game` with the settings of a save. The settings must not add code, so the only scripts allowed are
 * shipped ones, and those of `named`: the game as the user named it.
 */
export function levelsWithSettings(host: Host, game: string, { set }: SaveData, named?: Levels): Levels {
  if (named && !set) return named;
  const isListed = (id: string): boolean =>
    named?.all.some((_, index) => unlessBroken(() => named.scene(index + 1))?.data.scripts?.includes(id)) ?? false;
  const loadScripts: Host["loadScripts"] = (ids) => {
    const untrusted = ids.find((id) => !isShipped(id) && !isListed(id));
    if (untrusted !== undefined) throw new GridotError(`a save cannot run the script ${quote(untrusted)}`);
    return host.loadScripts(ids);
  };
  return new Levels({ ...host, loadScripts }, game, undefined, set);
}
