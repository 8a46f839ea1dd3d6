import { GridotError, Refusal } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import { searchAnyGame } from "./general/search.ts";
import { DEFAULT_MEMORY_BYTES, type SearchOptions, type Solution, unknown } from "./outcome.ts";
import { solveForPlayer } from "./players/value.ts";
import { tunedSearchFor } from "./tuned.ts";

export interface SolveOptions {
  seconds: number;
  /** In milliseconds. */
  now(): number;
  /** For the positions that the search keeps. */
  memoryBytes?: number;
  /** Find the fewest moves. */
  optimal?: boolean;
  variant?: SearchOptions["variant"];
  shouldStop?(): boolean;
}

/**
 * Searches for a win from the game's present position, and leaves `game` untouched. Throws a GridotError for a
 * real-time game, or if a script fails on the way.
 */
export function solve(game: Game, options: SolveOptions): Solution {
  assertTurnBased(game);
  const deadline = options.now() + 1000 * options.seconds;
  const limits: SearchOptions = {
    optimal: options.optimal ?? false,
    variant: options.variant,
    memoryBytes: options.memoryBytes ?? DEFAULT_MEMORY_BYTES,
    shouldStop: () => options.now() >= deadline || options.shouldStop?.() === true,
  };
  if (game.scene.players.length > 0) return solveForPlayer(game, limits);
  if (game.status !== "playing")
    return { status: game.status === "won" ? "solved" : "unsolvable", actions: [], expanded: 0 };
  const tuned = tunedSearchFor(game)?.run(limits);
  // A tuned search gives up at once on a board too large for its compact state.
  const isTooLarge = tuned?.reason === "memory" && tuned.expanded === 0;
  const found = tuned && !isTooLarge ? tuned : searchAnyGame(game, limits);
  return found.status !== "solved" || wins(game, found.actions) ? found : unknown("unrepeatable", found.expanded);
}

function assertTurnBased({ scene }: Game): void {
  if (!scene.isRealTime) return;
  const message = 'this game runs in real time, and only a game of turns ("clock": "turns") can be solved';
  throw new GridotError(message, { file: scene.origin.game });
}

/** Whether the last of `actions`, and no earlier one, wins a copy of the game. */
function wins(game: Game, actions: readonly string[]): boolean {
  const replay = game.clone();
  try {
    return actions.every((action) => replay.step(action)) && replay.status === "won";
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
