import { Levels } from "../../../game/levels.ts";
import { readSave } from "../../../game/restore.ts";
import { findSavedGame, levelsWithSettings } from "../../../game/saved-game.ts";
import type { Host } from "../../../scene/host.ts";
import type { StudioOptions } from "./snapshot.ts";

/** The levels of what the command line names, with its settings or its save's. A save's game may be nowhere to be found. */
export function levelsOf(host: Host, { game, save, set }: StudioOptions): Levels | undefined {
  if (!save) return new Levels(host, game, undefined, set);
  const { data } = readSave(host.read(save), save);
  if (game !== save) return levelsWithSettings(host, game, data, new Levels(host, game));
  const found = findSavedGame(host, game, data);
  return found === undefined ? undefined : levelsWithSettings(host, found, data);
}
