// What can play in a match.

import { GridotError } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import { DEFAULT_STRENGTH, planTurn, STRENGTHS, type Strength } from "../solver/players/opponent.ts";

/** The default export of a user's bot. It gets a copy of the game, and returns an action for the player to move. */
export type Bot = (game: Game, tools: { random(): number }) => string;

/** One player of one game. It gives the next actions of its turn, and none if it has no legal action. */
export type Contestant = (game: Game) => readonly string[];

/** Makes a contestant for each game, so that none remembers an earlier one. `random` is for it alone. */
export type Entrant = (random: () => number) => Contestant;

/** A contestant's own mistake, which loses it the game. */
export class Forfeit extends GridotError {}

/** The most positions that a search may be given, since it keeps them all in memory. */
const MOST_POSITIONS = 2_000_000;

export const seedFrom = (random: () => number): number => Math.floor(random() * 2 ** 32);

export const randomBot: Entrant = (random) => (game) => {
  const actions = game.legalActions();
  return actions.length > 0 ? [actions[Math.floor(random() * actions.length)]] : [];
};

export const searchBot =
  (strength: Strength | number, onProgress?: () => void): Entrant =>
  (random) =>
  (game) =>
    planTurn(game, { strength, seed: seedFrom(random), onProgress });

/** The bot that `random`, `search`, `search:hard` or `search:5000` names. Undefined for any other name. */
export function builtinBot(name: string, onProgress?: () => void): Entrant | undefined {
  const [, kind, strength = DEFAULT_STRENGTH] = /^(random$|search)(?::(.*))?$/.exec(name.toLowerCase()) ?? [];
  if (kind !== "search") return kind === undefined ? undefined : randomBot;
  if (Object.hasOwn(STRENGTHS, strength)) return searchBot(strength as Strength, onProgress);
  if (!/^[1-9]\d*$/.test(strength))
    throw new GridotError(`after "search:" write ${Object.keys(STRENGTHS).join(", ")} or a number of positions`);
  if (Number(strength) > MOST_POSITIONS) throw new GridotError("a search is past the limit of 2 million positions");
  return searchBot(Number(strength), onProgress);
}
