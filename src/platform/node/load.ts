import type { Game } from "../../game/game.ts";
import type { LoadOptions } from "../../game/load-options.ts";
import { openGame } from "../../game/open.ts";
import { nodeHost } from "./host.ts";

/** Starts a game from a shipped scene's name, or from the path of a scene, a level file or a save. */
export function loadGame(game: string, options?: LoadOptions): Game {
  return openGame(nodeHost, game, options).game;
}

/**
 * Starts a game from the text of a scene, a level file or a save, or from a scene as an object.
 * `file` names it in errors, and is where its paths start from.
 */
export function parseGame(source: string | object, options: LoadOptions & { file?: string } = {}): Game {
  const text = typeof source === "string" ? source.replace(/^\ufeff/, "") : JSON.stringify(source, null, 2);
  return openGame(nodeHost, options.file ?? "<text>", options, text).game;
}
