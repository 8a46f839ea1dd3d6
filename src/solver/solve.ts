import { GridotError } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import { searchAnyGame } from "./general/search.ts";
import { DEFAULT_MEMORY_BYTES, finish, type SearchOptions, type Solution, type Steps, unknown } from "./outcome.ts";
import { solveForPlayer } from "./players/value.ts";
import { wins } from "./replay.ts";
import { tunedSearchFor } from "./tuned.ts";

export interface SolveOptions extends Pick<SearchOptions, "variant" | "actionsOnly"> {
  /** @internal */
  helpers?: SearchOptions["helpers"];
  seconds: number;
  /** In milliseconds. */
  now(): number;
  /** For the positions that the search keeps. */
  memoryBytes?: number;
  /** Find the fewest moves. */
  optimal?: boolean;
  shouldStop?(): boolean;
}

/**
 * Searches for a win from the game's present position, and leaves `game` untouched. Throws a GridotError for a
 * real-time game, or if a script fails on the way.
 */
export const solve = (game: Game, options: SolveOptions): Solution => finish(solveInSteps(game, options));

export function* solveInSteps(game: Game, options: SolveOptions): Steps<Solution> {
  assertTurnBased(game);
  const deadline = options.now() + 1000 * options.seconds;
  const limits: SearchOptions = {
    ...options,
    optimal: options.optimal ?? false,
    memoryBytes: options.memoryBytes ?? DEFAULT_MEMORY_BYTES,
    shouldStop: () => options.now() >= deadline || options.shouldStop?.() === true,
  };
  if (game.scene.players.length > 0) return yield* solveForPlayer(game, limits);
  if (game.status !== "playing")
    return { status: game.status === "won" ? "solved" : "unsolvable", actions: [], expanded: 0 };
  const search = tunedSearchFor(game);
  const tuned = search && (yield* search.run(limits));
  // A tuned search gives up at once on a board too large for its compact state.
  if (!tuned || (tuned.reason === "memory" && tuned.expanded === 0)) return yield* searchAnyGame(game, limits);
  return tuned.status !== "solved" || wins(game, tuned.actions) ? tuned : unknown("unrepeatable", tuned.expanded);
}

function assertTurnBased({ scene }: Game): void {
  if (!scene.isRealTime) return;
  const message = 'this game runs in real time, and only a game of turns ("clock": "turns") can be solved';
  throw new GridotError(message, { file: scene.origin.game });
}
