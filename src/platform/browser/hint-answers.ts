import { answerHint, type HintQuestion } from "../hint-question.ts";

/** Little enough for a phone. */
const HINT_BYTES = 256 * 2 ** 20;

/** Makes this worker answer questions for hints. */
export function answerHints(): void {
  self.onmessage = ({ data }: MessageEvent<HintQuestion>) =>
    self.postMessage(answerHint(data, HINT_BYTES, () => performance.now()));
}
