import { availableParallelism } from "node:os";
import { Lane, type LevelJob, type LevelResult, type PoolOptions } from "./solve-lane.ts";
import { Race } from "./solve-race.ts";
import { Halt, WATCH_MILLISECONDS } from "./thread.ts";

const MB = 2 ** 20;
/** What Node takes before any search does: once, and for each thread. */
const PROCESS_BYTES = 64 * MB;
const THREAD_BYTES = 40 * MB;
const LEAST_SEARCH_BYTES = 8 * MB;
/** The least share of memory for which another thread is started unasked. */
const USEFUL_BYTES = 256 * MB;

/** Solves levels in worker threads, and reports each as it ends. No level's failure touches another's result. */
export async function solveLevels(
  jobs: readonly LevelJob[],
  options: PoolOptions,
  report: (result: LevelResult) => void,
): Promise<void> {
  const { memoryBytes, signal } = options;
  const wanted = options.threads ?? Math.min(availableParallelism(), memoryBytes / USEFUL_BYTES);
  const affordable = (memoryBytes - PROCESS_BYTES) / (2 * THREAD_BYTES);
  const count = Math.max(1, Math.floor(Math.min(wanted, affordable, options.optimal ? jobs.length : Infinity)));
  // A tenth is left for what a search does not count: the game and its copies.
  const share = Math.max(0.9 * ((memoryBytes - PROCESS_BYTES) / count - THREAD_BYTES), LEAST_SEARCH_BYTES);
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
          const race = new Race(job, lane);
          races.add(race);
          const result = await race.result;
          races.delete(race);
          if (signal?.aborted) return;
          report(result);
        }
        // The fewest moves have one order of search, so there is nothing to race.
        if (!options.optimal) for (let race = loneliest(); race; race = loneliest()) await race.join(lane);
        await lane.end();
      }),
    );
  } finally {
    clearInterval(watch);
    signal?.removeEventListener("abort", stop);
    await stop();
  }
}

/** A search counts its own memory, but a script does not. Node cannot say whose it is, so the oldest level gives way. */
function watchMemory(lanes: readonly Lane[], limit: number): NodeJS.Timeout {
  let isFreeing = false;
  return setInterval(async () => {
    if (isFreeing || process.memoryUsage.rss() <= limit) return;
    isFreeing = true;
    await lanes.reduce((a, b) => (b.busySince < a.busySince ? b : a)).end(new Halt("memory"));
    isFreeing = false;
  }, WATCH_MILLISECONDS);
}
