// One game of a match.

import { formatProblem } from "../base/errors.ts";
import { ROOT } from "../ecs/builtin.ts";
import { seededRandom, seedState } from "../ecs/random.ts";
import { Game } from "../game/game.ts";
import { type Entrant, Forfeit, randomBot, seedFrom } from "./bots.ts";

export const DEFAULT_LONGEST = 1000;

export interface Rules {
  /** How many of the first actions are random, so that bots which always play alike meet different games. */
  readonly opening?: number;
  /** A game that has not ended after this many actions is a draw. */
  readonly longest?: number;
}

export interface Result {
  /** By their places in the scene's `players`. None in a draw, and all the others after a forfeit. */
  readonly winners: readonly number[];
  readonly actions: number;
  /** Equal for games that were played alike. */
  readonly course: string;
  /** Why a draw is not one that the game declared. */
  readonly unfinished?: "stuck" | "long";
  readonly forfeit?: { readonly seat: number; readonly message: string };
}

/** The seed of a match's `round`th deal, from 0. */
export const seedOfRound = (seed: number, round: number): number => seedState(seed) + 2 ** 32 * round;

/** Replaces the coming random numbers of a game. Its history begins anew there. */
export function reseed(game: Game, seed: number): Game {
  game.history.arrange(() => game.tree.world.globals.fields.random.write(ROOT, seedState(seed)));
  return game;
}

/** A game from where `start` is, with other random numbers. At a level's start, they also decide its layout. */
export function dealFrom(start: Game, seed: number): Game {
  const isNew = start.tick === 0 && start.history.resumption === null;
  return isNew ? new Game(start.scene, { ...start.start, seed }) : reseed(start.clone(), seed);
}

/** Plays `game` to its end, with an entrant for each player in order. A mistake in the game's own scripts is thrown. */
export function playGame(game: Game, entrants: readonly Entrant[], seed: number, rules: Rules = {}): Result {
  const { opening = 0, longest = DEFAULT_LONGEST } = rules;
  const { players } = game.scene;
  // The game draws its numbers from `seed` itself, so the bots must not.
  const seeds = seededRandom(-1 - seed);
  const [opener, ...contestants] = [randomBot, ...entrants].map((entrant) => entrant(seededRandom(seedFrom(seeds))));
  const played: string[] = [];
  const result = (winners: number[], more?: Partial<Result>): Result => ({
    winners,
    actions: played.length,
    course: JSON.stringify([played, game.board.rows()]),
    ...more,
  });
  while (game.status === "playing") {
    if (played.length >= longest) return result([], { unfinished: "long" });
    const seat = players.indexOf(game.player);
    try {
      const actions = (played.length < opening ? opener : contestants[seat])(game);
      if (actions.length === 0) return result([], { unfinished: "stuck" });
      for (const action of actions) if (game.step(action)) played.push(action);
    } catch (error) {
      if (!(error instanceof Forfeit)) throw error;
      const others = [...players.keys()].filter((other) => other !== seat);
      return result(others, { forfeit: { seat, message: formatProblem(error.problems[0]) } });
    }
  }
  return result(game.winner === null ? [] : [players.indexOf(game.winner)]);
}
