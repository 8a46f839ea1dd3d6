import { parentPort, workerData } from "node:worker_threads";

/** A search's clock. Reading it also sends the Thread a heartbeat, which shows that no script is stuck. */
export function now(): number {
  Atomics.store(workerData as Int32Array, 0, 1);
  return performance.now();
}

/** The worker's side of a Thread. A question for which `answer` gives undefined stays unanswered. */
export function answerWith<Question>(answer: (question: Question) => unknown): void {
  // A script's debugging lines would come once for each move tried, amid the results or the game's screen.
  for (const method of ["log", "info", "debug", "warn", "error", "table", "trace", "dir"] as const)
    console[method] = () => {};
  parentPort?.on("message", (question: Question) => {
    const answered = answer(question);
    if (answered !== undefined) parentPort?.postMessage(answered);
  });
}
