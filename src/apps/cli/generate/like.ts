// `gridot generate --like`.

import { winningPart } from "../../../analysis/variants.ts";
import { GridotError } from "../../../base/errors.ts";
import { counted, grouped } from "../../../base/wording.ts";
import { Game } from "../../../game/game.ts";
import type { Levels } from "../../../game/levels.ts";
import { GRADES } from "../../../generator/request.ts";
import { describeGrade } from "../../../generator/search/evaluator.ts";
import { layoutsOf, MOST_WORK } from "../../../generator/search/plan.ts";
import type { Population } from "../../../generator/search/population.ts";
import { searchOnThreads } from "../../../platform/node/workers/generate.ts";
import { writeSolution } from "../../../solver/notation.ts";
import { DEFAULT_MEMORY_BYTES } from "../../../solver/outcome.ts";
import { EXIT } from "../exit.ts";
import { barOf, showStatus } from "../progress.ts";
import { type Flags, keptCells } from "./flags.ts";
import type { Output } from "./output.ts";

export async function generateLike(
  levels: Levels,
  text: string,
  level: number,
  flags: Flags,
  output: Output,
): Promise<void> {
  const { seed, count, effort, jobs, minMoves, memory: memoryBytes = DEFAULT_MEMORY_BYTES } = flags;
  const { map = [""] } = levels.scene(level).data;
  const needs = flags.needs?.map((need) => (/^\d+$/.test(need) && !map.join("").includes(need) ? Number(need) : need));
  const brief = {
    difficulty: flags.grade ? GRADES[flags.grade] : flags.difficulty,
    needs,
    minMoves,
    keep: flags.keep?.flatMap((cells) => keptCells(cells, map)),
    keepsCounts: flags.keepCounts,
    mostWork: MOST_WORK * Math.max(1, Math.sqrt(effort ?? 1)),
    others: layoutsOf(levels),
  };

  const stop = new AbortController();
  const onInterrupt = (): void => stop.abort("interrupted");
  const timer = flags.time && setTimeout(() => stop.abort("out of time"), 1000 * flags.time);
  process.once("SIGINT", onInterrupt);
  showStatus(`studying level ${level}`);
  const options = { brief, seed, count, effort, jobs, memoryBytes, signal: stop.signal, onProgress: showProgress };
  const population = await searchOnThreads({ file: levels.game, text, level }, options).finally(() => {
    clearTimeout(timer);
    process.off("SIGINT", onInterrupt);
    showStatus("");
  });

  const found = population?.levels ?? [];
  if (population && flags.out !== undefined) process.stdout.write(`${summaryOf(population, level)}\n`);
  const intent = needs || minMoves ? { needs, minMoves } : undefined;
  for (const [index, candidate] of found.entries()) {
    const made = {
      title: `Like level ${level}, ${seed}-${index + 1}`,
      notes: describeGrade(candidate),
      ...candidate.layout,
      intent,
    };
    const game = new Game(output.sceneOf(made));
    if (!winningPart(game.clone(), candidate.actions))
      throw new GridotError(
        "this level plays differently in a file of its own, as it does if a script reads the level's number or title",
        { file: levels.game },
      );
    const written = writeSolution(game, candidate.actions);
    output.add({ ...made, solution: "moves" in written ? written.moves : written.inputs });
  }
  output.close();
  if (found.some(({ isEstimate }) => isEstimate))
    warn(
      `level ${level} has too many positions to grade exactly, so some of these are harder only by an estimate; check with gridot analyze`,
    );
  if (found.length === count) return;
  const tally = `found ${found.length} of ${counted(count, "level")}`;
  warn(stop.signal.aborted || !population ? `${stop.signal.reason}; ${tally}` : `${tally}; ${whyTooFew(population)}`);
  process.exitCode = EXIT.unmet;
}

const warn = (message: string): unknown => process.stderr.write(`${message}\n`);

function summaryOf({ plan: { grade }, judged, graded }: Population, level: number): string {
  const own = grade ? `has difficulty ${grade.isEstimate ? "~" : ""}${grade.difficulty.toFixed(1)}` : "cannot be won";
  return `Level ${level} ${own}. Tried ${counted(judged, "variation")}, and graded ${grouped(graded)}.`;
}

function showProgress({ progress, judged, levels, plan }: Population): void {
  const difficulties = levels.slice(0, 5).map(({ difficulty }) => difficulty.toFixed(1));
  const from = plan.grade?.difficulty.toFixed(1) ?? "no win";
  showStatus(`${barOf(progress)} ${grouped(judged)} tried  ${from} → ${difficulties.join(", ") || "nothing yet"}`);
}

function whyTooFew({ best, levels, judged, plan }: Population): string {
  const { least, most } = plan.difficulty;
  const tried = `of ${counted(judged, "variation")}`;
  const advice = "try a higher --effort or another --seed";
  if (levels.length > 0) return `no others ${tried} were as good and unlike these; ${advice}`;
  if (!best && !plan.grade)
    return `none ${tried} could be won and graded; start from a level that can be won, or ${advice}`;
  if (best && best.shortfall > 0)
    return `none ${tried} met --needs and --min-moves; start from a level that comes nearer, or ${advice}`;
  const wanted = most < Infinity ? `${least} to ${most}` : `${least} or more`;
  const nearest = best ? ` (the nearest had ${best.difficulty.toFixed(1)})` : "";
  return `none ${tried} had a difficulty of ${wanted} and nothing unneeded${nearest}; give the level more room, or ${advice}`;
}
