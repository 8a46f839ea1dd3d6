import { searchBot } from "../match/bots.ts";
import { dealFrom, playGame, type Rules, seedOfRound } from "../match/play.ts";
import { describeStandings, percent } from "../match/report.ts";
import { seatingsOf, tally } from "../match/standings.ts";
import type { Strength } from "../solver/players/opponent.ts";
import { assertPlayable } from "../solver/players/playable.ts";
import { gameOf, type Verdict } from "./verdict.ts";

export interface BalanceOptions extends Rules {
  /** The largest share of the points that a player may take, from 0 to 1. By default, a tenth above an even share. */
  most?: number;
  /** 100 by default. */
  games?: number;
  /** "easy" by default. */
  strength?: Strength | number;
  seed?: number;
}

/** The same games as `gridot match` plays with these options. */
export function toBeBalanced(received: unknown, options: BalanceOptions = {}): Verdict {
  const start = gameOf(received);
  const { players } = start.scene;
  const { most = 1 / players.length + 0.1, games = 100, strength = "easy", seed = 1 } = options;
  assertPlayable(start.scene);
  if (!(most > 0 && most < 1)) throw new TypeError("toBeBalanced takes `most` as a share below 1, such as 0.6");
  if (!(games >= 1)) throw new TypeError("toBeBalanced takes `games` as a number from 1");
  const entrants = players.map(() => searchBot(strength));
  const results = Array.from({ length: games }, (_, round) => {
    const dealt = seedOfRound(seed, round);
    return playGame(dealFrom(start, dealt), entrants, dealt, options);
  });
  const bots = players.map(() => `search:${strength}`);
  const standings = tally(results, { players, bots }, seatingsOf(players.length, players.length));
  const table = describeStandings(standings, false).join("\n");
  // Games that never end are all draws, which must not pass for balance.
  if (standings.unfinished.stuck + standings.unfinished.long > games / 2)
    throw new Error(`most games did not end, so their balance is not known\n\n${table}\n`);
  const pass = standings.players.every(({ score }) => score <= most);
  return { pass, message: () => `expected ${pass ? "a" : "no"} player to score over ${percent(most)}\n\n${table}\n` };
}
