import { basename } from "node:path";
import { GridotError } from "../../../base/errors.ts";
import { Levels, readGame } from "../../../game/levels.ts";
import { isSave } from "../../../game/save.ts";
import { fileSource } from "../../../play/file-source.ts";
import { packAssets } from "../../../scene/art/packed-assets.ts";
import type { Host } from "../../../scene/host.ts";
import { isShipped } from "../../../scene/registry.ts";
import type { SceneData } from "../../../scene/schema.ts";
import { changesFrom, WEB_GAME_VERSION, type WebGame } from "../../../view/web-game.ts";
import { compileScripts } from "../compile.ts";
import { nodeHost } from "../host.ts";

export interface Pack {
  /** It holds no path of this machine. */
  readonly game: WebGame;
  /** The files that its scripts were compiled from. */
  readonly sources: readonly string[];
}

/** Checks every level of a game, and packs them for a page, with their scripts, pictures and sounds. */
export function packGame(file: string, host: Host = nodeHost): Pack {
  const text = readGame(host, file);
  if (isSave(text))
    throw new GridotError("this is a save; export its game, and open the save from the page's menu", { file });
  const levels = new Levels(host, file, text);
  const scenes = levels.all.map((_, index) => levels.scene(index + 1));
  const ids = [...new Set(scenes.flatMap(({ data }) => data.scripts ?? []))];
  // A default export's class is named after its file, so that much of the path stays.
  const keyOf = (id: string): string => (isShipped(id) ? id : `${ids.indexOf(id)}/${basename(id)}`);
  const bundle = ids.length > 0 ? compileScripts(ids, { minify: true, keyOf, shown: basename }) : undefined;
  const all = scenes.map(
    ({ data: { $schema, solution, ...data } }): SceneData => ({ ...data, scripts: data.scripts?.map(keyOf) }),
  );
  const source = fileSource(levels);
  const name = basename(levels.game);
  const game: WebGame = {
    version: WEB_GAME_VERSION,
    name,
    title: levels.title ?? name.replace(/\.\w+$/, ""),
    isUntitled: source.isUntitled,
    shared: all[0],
    levels: source.levels.map(({ messages, isUntitled }, index) => ({
      messages,
      isUntitled,
      changes: changesFrom(all[0], all[index]),
    })),
    closingMessages: levels.closingMessages,
    // Only an author's own scripts have lines worth naming in an error.
    scripts: { code: bundle?.code ?? "", map: ids.every(isShipped) ? undefined : bundle?.map },
    assets: packAssets(scenes),
  };
  return { game, sources: bundle?.files ?? [] };
}
