import type { Game } from "../../game/game.ts";
import type { LoadOptions } from "../../game/load-options.ts";
import { openGame } from "../../game/open.ts";
import type { Opened } from "../../game/recording.ts";
import { nodeHost } from "./host.ts";

/** Starts a game from a shipped scene's name, or from the path of a scene, a level file or a save. */
export function loadGame(game: string, options?: LoadOptions): Game {
  return noticed(openGame(nodeHost, game, options), game, options);
}

/**
 * Starts a game from the text of a scene, a level file or a save, or from a scene as an object.
 * `file` names it in errors, and is where its paths start from.
 */
export function parseGame(source: string | object, options: LoadOptions & { file?: string } = {}): Game {
  const { file = "<text>" } = options;
  const text = typeof source === "string" ? source.replace(/^\ufeff/, "") : JSON.stringify(source, null, 2);
  return noticed(openGame(nodeHost, file, options, text), file, options);
}

function noticed({ game, notice }: Opened, file: string, { onNotice }: LoadOptions = {}): Game {
  if (notice === undefined) return game;
  if (onNotice) onNotice(notice);
  else process.emitWarning(`${file}: ${notice}`, "GridotWarning");
  return game;
}
