import { GridotError } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import type { Solution } from "../solver/outcome.ts";
import { solveInSteps } from "../solver/solve.ts";

export interface SolveProgress {
  /** Since the call. */
  readonly seconds: number;
  /** The positions expanded so far. */
  readonly expanded: number;
}

export interface SolveOptions {
  /** After this long the answer is `unknown`. The default is 30. */
  seconds?: number;
  /** Find the fewest moves. */
  optimal?: boolean;
  /** For the positions that are kept. The default is 2 GB. */
  memoryBytes?: number;
  /** Called about 30 times a second. */
  onProgress?(progress: SolveProgress): void;
  /** Ends the search, and rejects its promise with the signal's reason. */
  signal?: AbortSignal;
}

/** How long the search keeps the thread before it lets other work run. */
const SLICE_MILLISECONDS = 30;

/**
 * Searches for a win from a game's present position. It works on a copy, in this thread, and pauses often, so the game can
 * be played meanwhile. It rejects for a real-time game, or if a script fails on the way.
 */
export async function solve(game: Game, options: SolveOptions = {}): Promise<Solution> {
  const { seconds = 30, optimal, memoryBytes, onProgress, signal } = options;
  if (!(seconds > 0)) throw new GridotError('"seconds" must be a number above 0');
  signal?.throwIfAborted();
  const now = (): number => performance.now();
  const start = now();
  const steps = solveInSteps(game.clone(), { seconds, optimal, memoryBytes, now });
  for (let sliceStart = start; ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (now() - sliceStart < SLICE_MILLISECONDS) continue;
    onProgress?.({ seconds: (now() - start) / 1000, expanded: step.value });
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    sliceStart = now();
  }
}
