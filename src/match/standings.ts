// Who sits where in each game of a match, and what the results add up to.

import { GridotError } from "../base/errors.ts";
import type { Result } from "./play.ts";

/** For each player, the place of its bot in the match's list. */
export type Seating = readonly number[];

const MOST_SEATINGS = 100_000;
/** The normal quantile for 95%. */
const Z = 1.96;

/** One seating in the given order; or with `swaps`, or more bots than players, every seating. */
export function seatingsOf(bots: number, players: number, swaps = false): Seating[] {
  const all = Array.from({ length: bots }, (_, bot) => bot);
  if (!swaps && bots === players) return [all];
  let seatings: Seating[] = [[]];
  for (let seat = 0; seat < players; seat++) {
    if (seatings.length * (bots - seat) > MOST_SEATINGS)
      throw new GridotError("these bots can be seated in too many ways: past the limit of 100,000");
    seatings = seatings.flatMap((taken) => all.filter((bot) => !taken.includes(bot)).map((bot) => [...taken, bot]));
  }
  return seatings;
}

/** How one player or one bot has done. */
export interface Standing {
  readonly name: string;
  games: number;
  wins: number;
  draws: number;
  forfeits: number;
  /** Its share of the points. Each game has one, which its winners share, or in a draw all its players. */
  score: number;
  /** Where the true share lies, 19 times in 20. */
  interval: [low: number, high: number];
}

export interface Standings {
  readonly games: number;
  /** By player. */
  readonly wins: Record<string, number>;
  readonly draws: number;
  /** The draws that the game did not declare: a player had no legal action, or it went on for too long. */
  readonly unfinished: { stuck: number; long: number };
  /** How many of the games were different. */
  readonly distinct: number;
  readonly meanActions: number;
  readonly players: Standing[];
  readonly bots: Standing[];
  /** Each mistake of a bot once, with how often it was made and the first game that it lost, from 1. */
  readonly forfeits: { bot: string; message: string; games: number; first: number }[];
}

const rounded = (value: number): number => Math.round(1000 * value) / 1000;

/** Wilson's score interval, which stays sensible for few games and for shares near 0 or 1. */
function intervalOf(share: number, games: number): [number, number] {
  if (games === 0) return [0, 1];
  const spread = (Z * Z) / games;
  const middle = (share + spread / 2) / (1 + spread);
  const margin = Math.sqrt(spread * share * (1 - share) + (spread * spread) / 4) / (1 + spread);
  return [rounded(Math.max(0, middle - margin)), rounded(middle + margin)];
}

/** Adds up results in the order of their games. Game `n` had the seating `n % seatings.length`; it may be missing. */
export function tally(
  results: readonly (Result | undefined)[],
  names: { players: readonly string[]; bots: readonly string[] },
  seatings: readonly Seating[],
): Standings {
  const blank = (name: string): Standing => ({
    name,
    games: 0,
    wins: 0,
    draws: 0,
    forfeits: 0,
    score: 0,
    interval: [0, 1],
  });
  const [players, bots] = [names.players.map(blank), names.bots.map(blank)];
  const forfeits = new Map<string, Standings["forfeits"][number]>();
  for (const [index, result] of results.entries()) {
    if (!result) continue;
    const { winners, forfeit } = result;
    const seating = seatings[index % seatings.length];
    for (const [seat, bot] of seating.entries())
      for (const standing of [players[seat], bots[bot]]) {
        standing.games++;
        standing.forfeits += Number(forfeit?.seat === seat);
        if (winners.length === 0) {
          standing.draws++;
          standing.score += 1 / players.length;
        } else if (winners.includes(seat)) {
          standing.wins++;
          standing.score += 1 / winners.length;
        }
      }
    if (!forfeit) continue;
    const [bot, { message }] = [names.bots[seating[forfeit.seat]], forfeit];
    const key = `${bot}\n${message}`;
    const entry = forfeits.get(key) ?? { bot, message, games: 0, first: index + 1 };
    entry.games++;
    forfeits.set(key, entry);
  }
  for (const standing of [...players, ...bots]) {
    const share = standing.score / (standing.games || 1);
    standing.interval = intervalOf(share, standing.games);
    standing.score = rounded(share);
  }
  const played = results.filter((result) => result !== undefined);
  const count = (why: Result["unfinished"]): number => played.filter(({ unfinished }) => unfinished === why).length;
  return {
    games: played.length,
    wins: Object.fromEntries(players.map(({ name, wins }) => [name, wins])),
    draws: players[0].draws,
    unfinished: { stuck: count("stuck"), long: count("long") },
    distinct: new Set(played.map(({ course }) => course)).size,
    meanActions: rounded(played.reduce((sum, { actions }) => sum + actions, 0) / (played.length || 1)),
    players,
    bots,
    forfeits: [...forfeits.values()],
  };
}
