import { type Problem, problemsOf } from "../../../base/errors.ts";
import type { Game } from "../../../game/game.ts";
import type { LoadOptions } from "../../../game/load-options.ts";
import { openGame } from "../../../game/open.ts";
import { writeSave } from "../../../game/save.ts";
import { builtinBot, type Entrant } from "../../../match/bots.ts";
import { dealFrom, playGame, type Result, type Rules } from "../../../match/play.ts";
import { nodeHost } from "../host.ts";
import { userBot } from "../user-bot.ts";
import { answerWith, now } from "./answer.ts";

/** One game of a match. Only `bots` and `seed` differ between the questions that a thread gets. */
export interface MatchQuestion {
  readonly file: string;
  readonly text: string;
  readonly load: LoadOptions;
  readonly rules: Rules;
  /** The time that a user's bot has for an action. */
  readonly seconds: number;
  /** If the game is to be saved: what the save calls it. */
  readonly savedAs?: string;
  /** For each player in order. */
  readonly bots: readonly string[];
  readonly seed: number;
}

export type MatchAnswer = { result: Result; save?: string } | { problems: readonly Problem[] };

let start: Game | undefined;
const entrants = new Map<string, Entrant>();

answerWith(({ file, text, load, rules, seconds, savedAs, bots, seed }: MatchQuestion): MatchAnswer => {
  const entrantNamed = (name: string): Entrant => {
    const entrant = entrants.get(name) ?? builtinBot(name, () => void now()) ?? userBot(name, seconds);
    entrants.set(name, entrant);
    return entrant;
  };
  try {
    start ??= openGame(nodeHost, file, load, text).game;
    const game = dealFrom(start, seed);
    const result = playGame(game, bots.map(entrantNamed), seed, rules);
    return { result, save: savedAs === undefined ? undefined : writeSave(game, savedAs) };
  } catch (error) {
    return { problems: problemsOf(error, file) };
  }
});
