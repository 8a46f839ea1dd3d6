// What a hint worker is asked, in Node and in a browser. The computer opponent asks the same worker for its turns.

import type { Game } from "../game/game.ts";
import { replay } from "../game/recording.ts";
import type { HintSearch } from "../play/session/hints.ts";
import type { SceneData } from "../scene/schema.ts";
import { type Advice, advise, type Hint, recallHint, rememberAdvice } from "../solver/hint.ts";
import type { OpponentOptions } from "../solver/players/opponent.ts";
import { sceneFrom } from "./browser/packed-game.ts";

export interface HintQuestion {
  /** The scripts as the game runs them, whatever has since become of their files. */
  readonly code: string;
  readonly data: SceneData;
  readonly save: string;
  readonly opponent?: OpponentOptions;
}

/** Puts a question to a new worker. The answer rejects after `seconds`, or if the worker fails. */
export type Ask = (question: HintQuestion, seconds: number) => { answer: Promise<Advice>; cancel(): void };

const SEARCH_SECONDS = 8;
/** To start the worker. */
const SPARE_SECONDS = 6;
/** The opponent's budget is in positions, so a slow machine must be waited for. */
const OPPONENT_SECONDS = 600;
const UNKNOWN: Hint = { kind: "unknown" };

/** After `cancel` or any failure, the result is `unknown`. */
export const searchBy =
  (ask: Ask): HintSearch =>
  (game: Game, opponent) => {
    const { data, registry, isRealTime, players } = game.scene;
    // Hints and the opponent differ in strength, so neither takes the other's plan.
    const known = isRealTime ? UNKNOWN : opponent ? undefined : recallHint(game);
    if (known) return { result: Promise.resolve(known), cancel() {} };
    const question = { code: registry.modules.code ?? "", data, save: game.save(), opponent };
    const { answer, cancel } = ask(question, players.length > 0 ? OPPONENT_SECONDS : SEARCH_SECONDS + SPARE_SECONDS);
    const result = answer.then(
      (advice) => (opponent ? advice.hint : rememberAdvice(game, advice)),
      () => UNKNOWN,
    );
    return { result: result.finally(cancel), cancel };
  };

/** The worker's side. */
export function answerHint(
  { code, data, save, opponent }: HintQuestion,
  memoryBytes: number,
  now: () => number,
): Advice {
  const scene = sceneFrom(data, { code }, { game: "hint", level: 1 });
  const { game } = replay(scene, JSON.parse(save), () => ({}));
  return advise(game, { seconds: SEARCH_SECONDS, memoryBytes, now }, opponent);
}
