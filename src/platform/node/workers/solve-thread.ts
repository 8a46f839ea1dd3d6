import { messageOf, type Problem } from "../../../base/errors.ts";
import type { LoadOptions } from "../../../game/load-options.ts";
import type { Solution } from "../../../solver/outcome.ts";
import type { TeamMember } from "./team.ts";
import { Thread, ThreadEnded } from "./thread.ts";

export interface LevelJob {
  /** A shipped scene's name, or a file. */
  readonly file: string;
  readonly text: string;
  readonly level: number;
}

export interface Answer extends Pick<Solution, "status" | "reason" | "value"> {
  /** Whose `value` it is. */
  player?: string;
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
export type SearchQuestion = Pick<PoolOptions, "seconds" | "optimal" | "memoryBytes"> & {
  variant: number;
  team?: TeamMember;
};

const LOAD_SECONDS = 5;
/** A search reads its clock only between steps. One that is this late is ended from outside, as out of time. */
const LATE_SECONDS = 1;

/** Solves one level at a time on a worker thread, which is replaced after it has been ended. */
export class SolveThread {
  busySince = Infinity;
  private thread: Thread | undefined;
  private sentFile: string | undefined;

  constructor(
    private readonly options: PoolOptions,
    private readonly searchBytes: number,
  ) {}

  async solve(job: LevelJob, variant = 0, team?: TeamMember): Promise<LevelResult> {
    if (!this.thread || this.thread.isEnded) {
      this.thread = new Thread("solve", this.options.memoryBytes);
      this.sentFile = undefined;
    }
    const { thread } = this;
    const answer = await this.openAndSearch(thread, job, variant, team).catch((error) => explain(error, job));
    const seconds = this.elapsed();
    this.busySince = Infinity;
    // A long search leaves garbage that the next one would have to share its memory with.
    if (thread.isEnded || answer.reason === "memory" || seconds > 1) await thread.end();
    return { ...answer, job, seconds };
  }

  async end(cause?: ThreadEnded): Promise<void> {
    await this.thread?.end(cause);
  }

  private async openAndSearch(thread: Thread, job: LevelJob, variant: number, team?: TeamMember): Promise<Answer> {
    const { seconds, optimal, load } = this.options;
    const open: OpenQuestion = { ...job, text: this.sentFile === job.file ? undefined : job.text, load };
    this.sentFile = job.file;
    this.busySince = performance.now();
    const opened = await thread.ask<Opening | Answer>(open, seconds + LOAD_SECONDS);
    if ("status" in opened) return opened;
    // Copying a game and replaying it each take about as long as loading it.
    const allowed = seconds + LATE_SECONDS + 2 * this.elapsed();
    this.busySince = performance.now();
    const search: SearchQuestion = { seconds, optimal, variant, team, memoryBytes: this.searchBytes };
    return thread.ask(search, allowed, opened.hasScripts, team && [team.port]);
  }

  private elapsed(): number {
    return (performance.now() - this.busySince) / 1000;
  }
}

function explain(error: unknown, { file }: LevelJob): Answer {
  if (error instanceof ThreadEnded) return { status: "unknown", reason: error.reason === "memory" ? "memory" : "time" };
  return { status: "unknown", problems: [{ file, message: messageOf(error) }] };
}
