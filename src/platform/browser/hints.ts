import type { HintSearch } from "../../play/session/hints.ts";
import { type Advice, type Hint, recallHint, rememberAdvice } from "../../solver/hint.ts";
import type { HintQuestion } from "./hint-answers.ts";

const SECONDS = 8;
/** To start the worker. */
const SPARE_SECONDS = 6;

/** A page from file:// may start a worker from a Blob, though not from a file. */
export function workerFrom(code: string): Worker {
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  return worker;
}

/** Looks for each hint in a new worker, which must call `answerHints`. */
export const searchIn =
  (startWorker: () => Worker | Promise<Worker>): HintSearch =>
  (game) => {
    const known = recallHint(game);
    if (known) return { result: Promise.resolve(known), cancel() {} };
    const { data, registry } = game.scene;
    const question: HintQuestion = { code: registry.modules.code ?? "", data, save: game.save(), seconds: SECONDS };
    const started = (async () => startWorker())();
    let timer: ReturnType<typeof setTimeout>;
    const cancel = (): void => {
      clearTimeout(timer);
      started.then((worker) => worker.terminate(), Boolean);
    };
    const answer = new Promise<Advice>((resolve, reject) => {
      timer = setTimeout(reject, 1000 * (SECONDS + SPARE_SECONDS));
      started.then((worker) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = reject;
        worker.postMessage(question);
      }, reject);
    });
    const result = answer.then(
      (advice) => rememberAdvice(game, advice),
      (): Hint => ({ kind: "unknown" }),
    );
    return { result: result.finally(cancel), cancel };
  };
