import type { Game } from "../../game/game.ts";
import { WAIT } from "../../game/inputs.ts";

/** Undo, redo and restart for the player. Each returns whether it did anything. */
export const HISTORY_MOVES = {
  undo: (game: Game): boolean => game.back(),
  /** In real time it plays on up to the next key, which is where `undo` came from. */
  redo(game: Game): boolean {
    const { history, scene } = game;
    const hasMoved = history.forward();
    while (scene.isRealTime && history.codes[history.position] === WAIT && game.redo());
    return hasMoved;
  },
  restart: (game: Game): boolean => game.restart(),
};

export type HistoryMove = keyof typeof HISTORY_MOVES;
