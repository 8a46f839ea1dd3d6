import { availableParallelism } from "node:os";
import { messageOf, type Problem } from "../../../base/errors.ts";
import type { LoadOptions } from "../../../game/load-options.ts";
import type { Solution } from "../../../solver/outcome.ts";
import { Halt, Thread, WATCH_MILLISECONDS } from "./thread.ts";

export interface LevelJob {
  /** A shipped scene's name, or a file. */
  readonly file: string;
  readonly text: string;
  readonly level: number;
}

export interface Answer extends Pick<Solution, "status" | "reason"> {
  moves?: string;
  inputs?: string[];
  expanded?: number;
  /** Mistakes in the level or its scripts. */
  problems?: readonly Problem[];
}

export interface LevelResult extends Answer {
  readonly job: LevelJob;
  readonly seconds: number;
}

export interface PoolOptions {
  /** For each level. */
  readonly seconds: number;
  readonly optimal: boolean;
  /** For the whole process. */
  readonly memoryBytes: number;
  /** By default, as many as cores and memory allow. */
  readonly threads?: number;
  readonly load: Omit<LoadOptions, "level">;
  /** Ends the run. The levels then being searched give no result. */
  readonly signal?: AbortSignal;
}

export type OpenQuestion = Omit<LevelJob, "text"> & { text: string | undefined; load: PoolOptions["load"] };
export type Opening = { hasScripts: boolean };
export type SearchQuestion = Pick<PoolOptions, "seconds" | "optimal" | "memoryBytes">;

const MB = 2 ** 20;
/** What Node takes before any search does: once, and for each thread. */
const PROCESS_BYTES = 64 * MB;
const THREAD_BYTES = 40 * MB;
const LEAST_SEARCH_BYTES = 8 * MB;
/** The least share of memory for which another thread is started unasked. */
const USEFUL_BYTES = 256 * MB;
const LOAD_SECONDS = 5;
/** A search that is this late is stuck in a script. */
const LATE_SECONDS = 1;

/** Solves levels in worker threads, and reports each as it ends. No level's failure touches another's result. */
export async function solveLevels(
  jobs: readonly LevelJob[],
  options: PoolOptions,
  report: (result: LevelResult) => void,
): Promise<void> {
  const { memoryBytes, signal } = options;
  const wanted = options.threads ?? Math.min(availableParallelism(), memoryBytes / USEFUL_BYTES);
  const affordable = (memoryBytes - PROCESS_BYTES) / (2 * THREAD_BYTES);
  const count = Math.max(1, Math.floor(Math.min(wanted, affordable, jobs.length)));
  // A tenth is left for what a search does not count: the game and its copies.
  const share = Math.max(0.9 * ((memoryBytes - PROCESS_BYTES) / count - THREAD_BYTES), LEAST_SEARCH_BYTES);
  const lanes = Array.from({ length: count }, () => new Lane(options, share));
  const stop = (): Promise<unknown> => Promise.all(lanes.map((lane) => lane.end()));
  const watch = watchMemory(lanes, Math.max(memoryBytes, USEFUL_BYTES));
  const waiting = jobs.values();
  signal?.addEventListener("abort", stop);
  try {
    await Promise.all(
      lanes.map(async (lane) => {
        for (const job of waiting) {
          const result = signal?.aborted ? undefined : await lane.solve(job);
          if (!result || signal?.aborted) return;
          report(result);
        }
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

/** One level at a time, on a thread that is replaced when it has been ended. */
class Lane {
  busySince = Infinity;
  private thread: Thread | undefined;
  private sentFile: string | undefined;

  constructor(
    private readonly options: PoolOptions,
    private readonly searchBytes: number,
  ) {}

  async solve(job: LevelJob): Promise<LevelResult> {
    if (!this.thread || this.thread.isEnded) {
      this.thread = new Thread("solve", this.options.memoryBytes);
      this.sentFile = undefined;
    }
    const { thread } = this;
    const answer = await this.openAndSearch(thread, job).catch((error) => explain(error, job));
    const seconds = this.elapsed();
    this.busySince = Infinity;
    // A long search leaves garbage that the next one would have to share its memory with.
    if (thread.isEnded || answer.reason === "memory" || seconds > 1) await thread.end();
    return { ...answer, job, seconds };
  }

  async end(cause?: Halt): Promise<void> {
    await this.thread?.end(cause);
  }

  private async openAndSearch(thread: Thread, job: LevelJob): Promise<Answer> {
    const { seconds, optimal, load } = this.options;
    const open: OpenQuestion = { ...job, text: this.sentFile === job.file ? undefined : job.text, load };
    this.sentFile = job.file;
    this.busySince = performance.now();
    const opened = await thread.ask<Opening | Answer>(open, seconds + LOAD_SECONDS);
    if ("status" in opened) return opened;
    // Copying a game and replaying it each take about as long as loading it.
    const allowed = seconds + LATE_SECONDS + 2 * this.elapsed();
    this.busySince = performance.now();
    const search: SearchQuestion = { seconds, optimal, memoryBytes: this.searchBytes };
    return thread.ask(search, allowed, opened.hasScripts);
  }

  private elapsed(): number {
    return (performance.now() - this.busySince) / 1000;
  }
}

function explain(error: unknown, { file }: LevelJob): Answer {
  if (error instanceof Halt) return { status: "unknown", reason: error.reason === "memory" ? "memory" : "stuck" };
  return { status: "unknown", problems: [{ file, message: messageOf(error) }] };
}
