import { basename } from "node:path";
import type { Levels } from "../../../game/levels.ts";
import { isShipped } from "../../../scene/registry.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { SceneData } from "../../../scene/schema.ts";
import { changesFrom, WEB_GAME_VERSION, type WebGame } from "../../../view/web-game.ts";
import { compileScripts } from "../compile.ts";

/** Checks every level, and packs them with their scripts for a page. It holds no path of this machine. */
export function packGame(levels: Levels): WebGame {
  const scenes = levels.all.map((_, index) => levels.scene(index + 1));
  const game = packScenes(levels.game, scenes);
  return {
    ...game,
    title: levels.title ?? game.name.replace(/\.\w+$/, ""),
    levels: game.levels.map((level, index) => ({ ...level, messages: levels.all[index].messages })),
    closingMessages: levels.closingMessages,
  };
}

function packScenes(file: string, scenes: readonly Scene[]): WebGame {
  const ids = [...new Set(scenes.flatMap(({ data }) => data.scripts ?? []))];
  // A default export's class is named after its file, so that much of the path stays.
  const publicId = (id: string): string => (isShipped(id) ? id : `${ids.indexOf(id)}/${basename(id)}`);
  const all = scenes.map(({ data: { $schema, solution, ...data } }): SceneData => {
    return { ...data, scripts: data.scripts?.map(publicId) };
  });
  const name = basename(file);
  return {
    version: WEB_GAME_VERSION,
    name,
    title: all[0].title ?? name,
    shared: all[0],
    levels: all.map((data) => ({ messages: [], changes: changesFrom(all[0], data) })),
    closingMessages: [],
    scripts: ids.length > 0 ? bundle(ids, publicId) : "",
  };
}

function bundle(ids: readonly string[], publicId: (id: string) => string): string {
  return compileScripts(ids, { minify: true, keyOf: publicId }).code;
}
