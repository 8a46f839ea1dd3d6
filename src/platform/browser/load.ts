import { GridotError } from "../../base/errors.ts";
import { Game } from "../../game/game.ts";
import type { GameSource } from "../../play/source.ts";
import { WEB_GAME_VERSION, type WebGame } from "../../view/web-game.ts";
import { openSave } from "./open-save.ts";
import { unpackGame } from "./packed-game.ts";

/** What `import game from "./game.json"` gives, with Gridot's plugin. TypeScript takes it for the file's JSON. */
export type ImportedGame = object;

export interface WebLoadOptions {
  /** From 1. */
  level?: number;
  seed?: number;
  /** The text of a save to go on from. */
  save?: string;
}

/** @internal */
export function sourceOf(game: ImportedGame, seed?: number): GameSource {
  const { version, shared } = Object(game) as Partial<WebGame>;
  if (!shared)
    throw new GridotError(
      'a page takes a game as Gridot\'s plugin packs it; add "gridot/vite" or "gridot/esbuild" to your bundler\'s ' +
        'plugins, and write: import game from "./game.json"',
    );
  if (version !== WEB_GAME_VERSION) throw new GridotError("another version of Gridot packed this game; build it again");
  if (seed !== undefined && !Number.isSafeInteger(seed))
    throw new GridotError(`the seed must be a whole number, not ${seed}`);
  return unpackGame(game as WebGame, seed);
}

/** Starts a game without a screen. */
export function loadGame(game: ImportedGame, { level = 1, seed, save }: WebLoadOptions = {}): Game {
  const source = sourceOf(game, seed);
  return save === undefined ? new Game(source.scene(level), { seed }) : openSave(source, save).game;
}
