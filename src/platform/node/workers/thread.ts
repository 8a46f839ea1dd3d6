import { type TransferListItem, Worker } from "node:worker_threads";
import { builtFile } from "../package.ts";

const MB = 2 ** 20;
/** Less than the largest array that V8 allows, since exceeding that aborts the whole process. */
const RUNAWAY_BYTES = 1024 * MB;
export const WATCH_MILLISECONDS = 20;

/** Why a thread was ended from outside. */
export class ThreadEnded extends Error {
  constructor(readonly reason: "time" | "memory" | "cancelled") {
    super(reason);
  }
}

/** A worker thread that runs users' scripts. It is terminated if they hang or use too much memory. */
export class Thread {
  isEnded = false;
  private readonly worker: Worker;
  /** The worker sets it to 1 between steps. */
  private readonly heartbeat = new Int32Array(new SharedArrayBuffer(4));
  private waiting: { resolve(answer: unknown): void; reject(error: unknown): void } | undefined;

  /** Runs NAME-worker.ts. `memoryBytes` is the caller's memory limit. */
  constructor(name: string, memoryBytes: number) {
    this.worker = new Worker(builtFile(`${name}-worker.cjs`), {
      workerData: this.heartbeat,
      // Set too high to be reached, since V8 may abort the whole process when a heap reaches its limit.
      resourceLimits: { maxOldGenerationSizeMb: (memoryBytes + 2 * RUNAWAY_BYTES) / MB, maxYoungGenerationSizeMb: 12 },
    });
    this.worker.on("message", (answer) => this.waiting?.resolve(answer));
    this.worker.on("error", (error: NodeJS.ErrnoException) =>
      this.end(error.code === "ERR_WORKER_OUT_OF_MEMORY" ? new ThreadEnded("memory") : error),
    );
    this.worker.on("exit", () => this.end(new Error("a script ended its thread")));
  }

  /**
   * The worker's answer to `question`. Rejects with ThreadEnded if the thread is ended first, as it is after `seconds`.
   */
  async ask<Answer>(
    question: unknown,
    seconds: number,
    runsScripts = true,
    transfer?: TransferListItem[],
  ): Promise<Answer> {
    if (this.isEnded) throw new ThreadEnded("cancelled");
    const timer = setTimeout(() => this.end(new ThreadEnded("time")), 1000 * seconds);
    const watch = runsScripts ? this.watchForRunaway() : undefined;
    try {
      return await new Promise<Answer>((resolve, reject) => {
        this.waiting = { resolve, reject };
        this.worker.postMessage(question, transfer);
      });
    } finally {
      clearTimeout(timer);
      clearInterval(watch);
    }
  }

  /** Resolves once its memory is free. */
  async end(cause: unknown = new ThreadEnded("cancelled")): Promise<void> {
    this.isEnded = true;
    this.waiting?.reject(cause);
    await this.worker.terminate();
  }

  /** Ends the thread if memory soars while it stays inside one step. */
  private watchForRunaway(): NodeJS.Timeout {
    let before = process.memoryUsage.rss();
    return setInterval(() => {
      const bytes = process.memoryUsage.rss();
      if (Atomics.exchange(this.heartbeat, 0, 0) === 1) before = bytes;
      else if (bytes - before > RUNAWAY_BYTES) this.end(new ThreadEnded("memory"));
    }, WATCH_MILLISECONDS);
  }
}
