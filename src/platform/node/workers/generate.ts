import { GridotError } from "../../../base/errors.ts";
import type { ClimbResult } from "../../../generator/search/climb.ts";
import { type Brief, type Plan, SEARCH_BYTES } from "../../../generator/search/plan.ts";
import { MOST_CLIMBS_AT_ONCE, Population, type Wish } from "../../../generator/search/population.ts";
import type { Failure, GenerateQuestion } from "./generate-worker.ts";
import { shareMemory } from "./pool.ts";
import type { LevelJob } from "./solve-thread.ts";
import { Thread, ThreadEnded } from "./thread.ts";

export interface GenerateOptions extends Wish {
  readonly brief: Brief;
  readonly memoryBytes: number;
  readonly jobs?: number;
  /** Ends the search with what it has. */
  readonly signal: AbortSignal;
  onProgress(population: Population): void;
}

/** No climb takes this long unless a script hangs. */
const MOST_SECONDS = 600;
/** A thread's memory as a multiple of one search's, since garbage may remain while the next searches run. */
const GARBAGE = 3;

/** Searches for levels like one, on several threads. Gives nothing if it is stopped before the level has been studied. */
export async function searchOnThreads(job: LevelJob, options: GenerateOptions): Promise<Population | undefined> {
  const { brief, memoryBytes, jobs, signal } = options;
  // A search's memory must not depend on the number of threads, or the levels would too.
  const searchBytes = Math.min(SEARCH_BYTES, shareMemory(memoryBytes, 1).bytes / GARBAGE);
  let { count } = shareMemory(memoryBytes, jobs, MOST_CLIMBS_AT_ONCE);
  while (count > 1 && shareMemory(memoryBytes, count).bytes < GARBAGE * searchBytes) count--;
  const threads = Array.from({ length: count }, () => new Thread("generate", memoryBytes));
  const endAll = (): Promise<unknown> => Promise.all(threads.map((thread) => thread.end()));
  let population: Population | undefined;
  signal.addEventListener("abort", endAll);
  try {
    const plan = await ask<Plan>(threads[0], { ...job, brief: { ...brief, memoryBytes: searchBytes } });
    population = new Population(plan, options);
    await runClimbs(population, threads, job, options.onProgress);
  } catch (error) {
    if (!(error instanceof ThreadEnded)) throw error;
    if (!signal.aborted)
      throw new GridotError(`a script ran out of ${error.reason}; look for an endless loop`, { file: job.file });
  } finally {
    signal.removeEventListener("abort", endAll);
    await endAll();
  }
  return population;
}

function runClimbs(
  population: Population,
  threads: readonly Thread[],
  job: LevelJob,
  onProgress: GenerateOptions["onProgress"],
): Promise<void> {
  const idle = [...threads];
  return new Promise((resolve, reject) => {
    function dispatch(): void {
      onProgress(population);
      if (population.isFinished) resolve();
      while (idle.length > 0) {
        const next = population.next();
        if (!next) return;
        const thread = idle.pop() as Thread;
        ask<ClimbResult>(thread, { ...job, plan: population.plan, climb: next[1] })
          .then((result) => {
            population.report(next[0], result);
            idle.push(thread);
            dispatch();
          })
          .catch(reject);
      }
    }
    dispatch();
  });
}

async function ask<Answer extends object>(thread: Thread, question: GenerateQuestion): Promise<Answer> {
  const answer = await thread.ask<Answer | Failure>(question, MOST_SECONDS);
  if ("problems" in answer) throw new GridotError(answer.problems);
  return answer;
}
