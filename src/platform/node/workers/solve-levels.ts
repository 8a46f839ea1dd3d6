import { shareMemory, USEFUL_BYTES } from "./pool.ts";
import { Lane, type LevelJob, type LevelResult, type PoolOptions } from "./solve-lane.ts";
import { Race } from "./solve-race.ts";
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
  const lanes = Array.from({ length: count }, () => new Lane(options, share));
  const stop = (): Promise<unknown> => Promise.all(lanes.map((lane) => lane.end()));
  const watch = watchMemory(lanes, Math.max(memoryBytes, USEFUL_BYTES));
  const waiting = jobs.values();
  const races = new Set<Race>();
  const loneliest = (): Race | undefined =>
    [...races].filter(({ isOpen }) => isOpen).sort((a, b) => a.entrants - b.entrants)[0];
  signal?.addEventListener("abort", stop);
  try {
    await Promise.all(
      lanes.map(async (lane) => {
        for (const job of waiting) {
          if (signal?.aborted) return;
          const race = new Race(job, lane, options.optimal && count > 1 ? new Team(share) : undefined);
          races.add(race);
          const result = await race.result;
          races.delete(race);
          if (signal?.aborted) return;
          report(result);
        }
        for (let race = loneliest(); race; race = loneliest()) await race.join(lane);
        await lane.end();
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
function watchMemory(lanes: readonly Lane[], limit: number): NodeJS.Timeout {
  let isFreeing = false;
  return setInterval(async () => {
    if (isFreeing || process.memoryUsage.rss() <= limit) return;
    isFreeing = true;
    await lanes.reduce((a, b) => (b.busySince < a.busySince ? b : a)).end(new ThreadEnded("memory"));
    isFreeing = false;
  }, WATCH_MILLISECONDS);
}
