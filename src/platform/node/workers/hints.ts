import type { Game } from "../../../game/game.ts";
import type { SceneData } from "../../../scene/schema.ts";
import { type Advice, type Hint, recallHint, rememberAdvice } from "../../../solver/hint.ts";
import { Thread } from "./thread.ts";

export interface HintQuestion {
  data: SceneData;
  save: string;
  seconds: number;
  memoryBytes: number;
}

const HINT_SECONDS = 8;
/** To start the thread and compile the scripts. */
const SPARE_SECONDS = 4;
const HINT_BYTES = 512 * 2 ** 20;
const UNKNOWN: Hint = { kind: "unknown" };

/** Looks for a hint in a worker thread. The result never rejects: after `cancel` or any failure it is `unknown`. */
export function requestHint(game: Game): { result: Promise<Hint>; cancel(): void } {
  const known = game.scene.isRealTime ? UNKNOWN : recallHint(game);
  if (known) return { result: Promise.resolve(known), cancel() {} };
  const question = { data: game.scene.data, save: game.save(), seconds: HINT_SECONDS, memoryBytes: HINT_BYTES };
  const thread = new Thread("hint", HINT_BYTES);
  const cancel = (): void => void thread.end();
  const result = thread
    .ask<Advice>(question satisfies HintQuestion, HINT_SECONDS + SPARE_SECONDS)
    .then(
      (advice) => rememberAdvice(game, advice),
      () => UNKNOWN,
    )
    .finally(cancel);
  return { result, cancel };
}
