import { GridotError } from "../../base/errors.ts";
import type { GameSource } from "../../play/source.ts";
import { unpackAssets } from "../../scene/art/packed-assets.ts";
import { Registry } from "../../scene/registry.ts";
import { type Origin, Scene } from "../../scene/scene.ts";
import type { SceneData } from "../../scene/schema.ts";
import type { CompiledScripts } from "../../scripting/compiled.ts";
import { evaluateScripts } from "../../scripting/evaluate.ts";
import { type LevelName, levelNumber } from "../../tree/destination.ts";
import { type WebGame, withChanges } from "../../view/web-game.ts";

/** Resolved and checked data as a scene, with the scripts that it names. */
export function sceneFrom(data: SceneData, scripts: CompiledScripts, origin: Origin): Scene {
  return new Scene(data, new Registry(evaluateScripts(scripts, data.scripts ?? [])), origin);
}

/** With a `seed`, every run starts from it. */
export function unpackGame(game: WebGame, seed?: number): GameSource {
  const levels = game.levels.map(({ changes, ...level }) => ({ ...level, data: withChanges(game.shared, changes) }));
  const has = (level: number): boolean => level > 0 && (level <= levels.length || levels.at(-1)?.data.endless === true);
  const scene = (level: number): Scene => {
    if (!has(level)) throw new GridotError(`there is no level ${level}`);
    const index = Math.min(level, levels.length) - 1;
    const next = (chosen?: LevelName): Scene | undefined => {
      if (chosen) return scene(levelNumber(chosen, () => levels.map(({ data }) => data.title)));
      return has(level + 1) ? scene(level + 1) : undefined;
    };
    const made = sceneFrom(levels[index].data, game.scripts, { game: game.name, level, next });
    made.assets = unpackAssets(game.assets, index);
    return made;
  };
  return { ...game, data: game.shared, levels, seed, scene };
}
