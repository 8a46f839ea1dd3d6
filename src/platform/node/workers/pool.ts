import { availableParallelism } from "node:os";
import { Thread, ThreadEnded } from "./thread.ts";

const MB = 2 ** 20;
/** What Node takes before any search does: once, and for each thread. */
const PROCESS_BYTES = 64 * MB;
const THREAD_BYTES = 40 * MB;
const LEAST_SEARCH_BYTES = 8 * MB;
/** By default, another thread is started only if each gets at least this much memory. */
export const USEFUL_BYTES = 256 * MB;

/** How many threads fit in `memoryBytes`, at most `most`, and the memory for the search of each. */
export function shareMemory(memoryBytes: number, asked?: number, most = Infinity): { count: number; bytes: number } {
  const wanted = asked ?? Math.min(availableParallelism(), memoryBytes / USEFUL_BYTES);
  const affordable = (memoryBytes - PROCESS_BYTES) / (2 * THREAD_BYTES);
  const count = Math.max(1, Math.floor(Math.min(wanted, affordable, most)));
  // A tenth is left for what a search does not count: the game and its copies.
  return { count, bytes: Math.max(0.9 * ((memoryBytes - PROCESS_BYTES) / count - THREAD_BYTES), LEAST_SEARCH_BYTES) };
}

export interface PoolPlan {
  /** NAME-worker.ts answers the questions. */
  readonly worker: string;
  readonly threads: number;
  readonly memoryBytes: number;
  /** A thread that takes longer over one question is ended. */
  readonly seconds: number;
  /** Ends the run. The questions then being worked on get no report. */
  readonly signal?: AbortSignal;
}

/** Sends each question to the next free thread, and reports each answer, or a ThreadEnded error, as it comes. */
export async function askAll<Question, Answer>(
  questions: readonly Question[],
  { worker, threads, memoryBytes, seconds, signal }: PoolPlan,
  report: (index: number, answer: Answer | ThreadEnded) => void,
): Promise<void> {
  const waiting = questions.entries();
  const started = new Set<Thread>();
  const endAll = (): Promise<unknown> => Promise.all([...started].map((thread) => thread.end()));
  const work = async (): Promise<void> => {
    let thread: Thread | undefined;
    for (const [index, question] of waiting) {
      if (signal?.aborted) return;
      if (!thread || thread.isEnded) thread = new Thread(worker, memoryBytes);
      started.add(thread);
      const answer = await thread.ask<Answer>(question, seconds).catch((error) => {
        if (error instanceof ThreadEnded) return error;
        throw error;
      });
      if (signal?.aborted) return;
      report(index, answer);
      // The garbage of earlier searches would count against the next one's memory.
      if (process.memoryUsage.rss() > memoryBytes / 2) await thread.end();
    }
  };
  signal?.addEventListener("abort", endAll);
  try {
    await Promise.all(Array.from({ length: threads }, work));
  } finally {
    signal?.removeEventListener("abort", endAll);
    await endAll();
  }
}
