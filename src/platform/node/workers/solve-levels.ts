import { shareMemory, USEFUL_BYTES } from "./pool.ts";
import { Race } from "./solve-race.ts";
import { type LevelJob, type LevelResult, type PoolOptions, SolveThread } from "./solve-thread.ts";
import { Team } from "./team.ts";
import { ThreadEnded, WATCH_MILLISECONDS } from "./thread.ts";

/** Solves levels in worker threads, and reports each as it ends. No level's failure touches another's result. */
export async function solveLevels(
  jobs: readonly LevelJob[],
  options: PoolOptions,
  report: (result: LevelResult) => void,
): Promise<void> {
  const { memoryBytes, signal } = options;
  // Helpers of a search for the fewest moves keep no positions, so its memory is shared only among the levels.
  const { count, bytes } = shareMemory(memoryBytes, options.threads);
  const share = options.optimal ? (bytes * count) / Math.min(count, jobs.length) : bytes;
  const threads = Array.from({ length: count }, () => new SolveThread(options, share));
  const stop = (): Promise<unknown> => Promise.all(threads.map((thread) => thread.end()));
  const watch = watchMemory(threads, Math.max(memoryBytes, USEFUL_BYTES));
  const waiting = jobs.values();
  const races = new Set<Race>();
  const smallestRace = (): Race | undefined =>
    [...races].filter(({ isOpen }) => isOpen).sort((a, b) => a.entrants - b.entrants)[0];
  signal?.addEventListener("abort", stop);
  try {
    await Promise.all(
      threads.map(async (thread) => {
        for (const job of waiting) {
          if (signal?.aborted) return;
          const race = new Race(job, thread, options.optimal && count > 1 ? new Team(share) : undefined);
          races.add(race);
          const result = await race.result;
          races.delete(race);
          if (signal?.aborted) return;
          report(result);
        }
        for (let race = smallestRace(); race; race = smallestRace()) await race.join(thread);
        await thread.end();
      }),
    );
  } finally {
    clearInterval(watch);
    signal?.removeEventListener("abort", stop);
    await stop();
  }
}

/**
 * A search counts its own memory, but a script does not. Node cannot attribute memory to a thread, so when the process
 * is over its limit, the longest-running level is ended.
 */
function watchMemory(threads: readonly SolveThread[], limit: number): NodeJS.Timeout {
  let isFreeing = false;
  return setInterval(async () => {
    if (isFreeing || process.memoryUsage.rss() <= limit) return;
    isFreeing = true;
    await threads.reduce((a, b) => (b.busySince < a.busySince ? b : a)).end(new ThreadEnded("memory"));
    isFreeing = false;
  }, WATCH_MILLISECONDS);
}
