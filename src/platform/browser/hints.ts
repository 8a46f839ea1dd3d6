import type { HintSearch } from "../../play/session/hints.ts";
import type { Advice } from "../../solver/hint.ts";
import { searchBy } from "../hint-question.ts";

/** A page from file:// may start a worker from a Blob, though not from a file. */
export function workerFrom(code: string): Worker {
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  return worker;
}

/** Looks for each hint in a new worker, which must call `answerHints`. */
export const searchIn = (startWorker: () => Worker | Promise<Worker>): HintSearch =>
  searchBy((question, seconds) => {
    const started = (async () => startWorker())();
    let timer: ReturnType<typeof setTimeout>;
    const cancel = (): void => {
      clearTimeout(timer);
      started.then((worker) => worker.terminate(), Boolean);
    };
    const answer = new Promise<Advice>((resolve, reject) => {
      timer = setTimeout(reject, 1000 * seconds);
      started.then((worker) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = reject;
        worker.postMessage(question);
      }, reject);
    });
    return { answer, cancel };
  });
