import { Refusal } from "../base/errors.ts";
import type { Game } from "../game/game.ts";

/** Whether the last of `actions`, and no earlier one, wins a copy of the game. A script's mistake is thrown. */
export function wins(game: Game, actions: readonly string[]): boolean {
  const replay = game.clone();
  try {
    return actions.every((action) => replay.step(action)) && replay.status === "won";
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
