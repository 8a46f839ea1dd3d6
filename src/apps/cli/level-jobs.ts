// The levels that `solve` and `analyze` are asked to work on.

import { formatProblem, GridotError, type Problem } from "../../base/errors.ts";
import { printable } from "../../base/wording.ts";
import { Levels, readGame } from "../../game/levels.ts";
import { isSave } from "../../game/save.ts";
import { nodeHost } from "../../platform/node/host.ts";
import type { SolutionWriter } from "../../platform/node/solution-writer.ts";
import type { LevelJob } from "../../platform/node/workers/solve-thread.ts";
import { EXIT } from "./exit.ts";
import type { Shard } from "./solve-options.ts";

/** A file that cannot be read is reported, and the others are still taken. A `writer` keeps the files that it reads. */
export function levelJobs(
  files: readonly string[],
  { level, shard }: { level?: number; shard?: Shard },
  writer?: SolutionWriter,
): LevelJob[] {
  const { index, count } = shard ?? { index: 1, count: 1 };
  return files.flatMap((file) => jobsOf(file, level, writer)).filter((_, place) => place % count === index - 1);
}

function jobsOf(file: string, level: number | undefined, writer?: SolutionWriter): LevelJob[] {
  try {
    const text = readGame(writer?.host ?? nodeHost, file);
    if (isSave(text)) {
      if (writer) throw new GridotError("a save cannot hold a solution; name its game, or leave out --store", { file });
      if (level !== undefined) throw new GridotError("a save holds one position; leave out --level", { file });
      return [{ file, text, level: 1 }];
    }
    const levels = writer?.open(file) ?? new Levels(nodeHost, file, text);
    if (level === undefined) return levels.all.map((_, index) => ({ file, text, level: index + 1 }));
    // Throws, and says which levels there are.
    if (level > levels.count) levels.scene(level);
    return [{ file, text, level }];
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    complain(error.problems);
    return [];
  }
}

/** The levels of a game share its mistakes, which need saying only once. */
const said = new Set<string>();

export function complain(problems: readonly Problem[]): void {
  process.exitCode = EXIT.badInput;
  for (const line of problems.map(formatProblem)) {
    if (!said.has(line)) process.stderr.write(`${printable(line)}\n`);
    said.add(line);
  }
}
