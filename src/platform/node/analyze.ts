import { type Analysis, analyzeLevel } from "../../analysis/analyze.ts";
import { storedMoves } from "../../check/level/solution.ts";
import type { Game } from "../../game/game.ts";
import { DEFAULT_MEMORY_BYTES } from "../../solver/outcome.ts";

export interface AnalyzeOptions {
  /** The default is 10. */
  seconds?: number;
  /** For the positions that are kept. The default is 2 GB. */
  memoryBytes?: number;
}

/** Measures the level that a game is in, from its start. The game is unchanged. */
export function analyze(
  game: Game,
  { seconds = 10, memoryBytes = DEFAULT_MEMORY_BYTES }: AnalyzeOptions = {},
): Analysis {
  const stored = storedMoves(game.scene, "solution", () => {});
  return analyzeLevel(game, { seconds, memoryBytes, now: () => performance.now() }, stored);
}
