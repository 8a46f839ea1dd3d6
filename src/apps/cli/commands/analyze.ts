import { basename } from "node:path";
import type { Command } from "commander";
import { formatProblem } from "../../../base/errors.ts";
import { printable } from "../../../base/wording.ts";
import type { LoadOptions } from "../../../game/load-options.ts";
import type { AnalyzeAnswer, AnalyzeQuestion, SaveAnswer } from "../../../platform/node/workers/analyze-worker.ts";
import { askAll, shareMemory } from "../../../platform/node/workers/pool.ts";
import { ThreadEnded } from "../../../platform/node/workers/thread.ts";
import { writeWhole } from "../../../platform/node/write.ts";
import { DEFAULT_MEMORY_BYTES, REASONS } from "../../../solver/outcome.ts";
import { reportPage } from "../analysis/report.tsx";
import { type LevelResult, playtestsOf } from "../analysis/results.ts";
import { levelLines, playtestLines } from "../analysis/table.ts";
import { EXIT } from "../exit.ts";
import { complain, levelJobs } from "../level-jobs.ts";
import { wholeNumber, withGameOptions } from "../options.ts";
import { assertNotAnInput } from "../out-file.ts";
import { ProgressBar } from "../progress.ts";
import { parseMemory, parseSeconds, parseShard, type Shard } from "../solve-options.ts";

interface Flags extends LoadOptions {
  time: number;
  memory?: number;
  jobs?: number;
  shard?: Shard;
  json?: boolean;
  html?: string;
}

const DEFAULT_SECONDS = 10;
/** Beyond its time, to load a level and draw it. */
const SPARE_SECONDS = 60;

export function define(command: Command): void {
  withGameOptions(command)
    .argument("<FILE...>", "shipped scenes' names, scenes or level files; or players' saves")
    .option("--time <SECONDS>", "the time for each level", parseSeconds, DEFAULT_SECONDS)
    .option("--memory <SIZE>", "the memory for all jobs together, such as 500MB (default: 2GB)", parseMemory)
    .option("--jobs <N>", "how many levels to work on at once (default: one for each core)", wholeNumber(1))
    .option("--shard <I/N>", "take every Nth level, beginning with the Ith", parseShard)
    .option("--json", "print a JSON line for each level as it ends")
    .option("--html <FILE>", "also write a report with pictures, as one offline page")
    .action(analyzeFiles);
}

const print = (lines: readonly string[]): void => {
  for (const line of lines) process.stdout.write(`${printable(line)}\n`);
};

async function analyzeFiles(files: string[], flags: Flags): Promise<void> {
  const { time: seconds, memory: memoryBytes = DEFAULT_MEMORY_BYTES, seed, set, scene, json, html } = flags;
  assertNotAnInput(html, "--html", [...files, scene]);
  const jobs = levelJobs(files, flags);
  const { count, bytes } = shareMemory(memoryBytes, flags.jobs, jobs.length);
  const common = { load: { seed, set, scene }, seconds, memoryBytes: bytes, draws: html !== undefined };
  const questions = jobs.map((job): AnalyzeQuestion => ({ ...job, ...common }));
  const isAlone = (file: string): boolean => jobs.filter((job) => job.file === file).length === 1 && !flags.level;
  const results: (LevelResult | undefined)[] = [];
  const saves: (SaveAnswer | undefined)[] = [];

  function take(index: number, answer: AnalyzeAnswer | ThreadEnded): void {
    const { file, level } = jobs[index];
    if (answer instanceof ThreadEnded || "problems" in answer) {
      const reason = answer instanceof ThreadEnded && REASONS[answer.reason === "memory" ? "memory" : "time"];
      const problems = "problems" in answer ? answer.problems : [{ file, message: `level ${level}: ${reason}` }];
      complain(problems);
      if (json)
        print([JSON.stringify({ file, level, status: "unknown", error: problems.map(formatProblem).join("\n") })]);
    } else if ("playtest" in answer) {
      saves[index] = answer;
      if (answer.notice) process.stderr.write(`${printable(file)}: ${answer.notice}\n`);
    } else {
      const name = files.length === 1 ? String(level) : isAlone(file) ? file : `${file} ${level}`;
      results[index] = { ...answer, file, level, name };
      const { actions, ...figures } = answer.analysis;
      if (json) print([JSON.stringify({ file, level, title: answer.title, ...figures, ...answer.solution })]);
    }
  }

  const progress = new ProgressBar(jobs.length);
  const interrupt = new AbortController();
  const onInterrupt = (): void => interrupt.abort();
  process.once("SIGINT", onInterrupt);
  const plan = { worker: "analyze", threads: count, memoryBytes, seconds: seconds + SPARE_SECONDS };
  await askAll<AnalyzeQuestion, AnalyzeAnswer>(questions, { ...plan, signal: interrupt.signal }, (index, answer) =>
    progress.advance("", () => take(index, answer)),
  );
  process.off("SIGINT", onInterrupt);
  progress.close();

  const levels = results.filter((result) => result !== undefined);
  const playtests = playtestsOf(saves.filter((save) => save !== undefined));
  if (json) print(playtests.map(({ pictures, ...playtest }) => JSON.stringify(playtest)));
  else print([...(levels.length > 0 ? levelLines(levels) : []), ...playtests.flatMap(playtestLines)]);
  if (html && levels.length + playtests.length > 0) {
    const title = levels.length === 0 ? "Playtests" : files.length === 1 ? basename(files[0]) : "Levels";
    writeWhole(html, reportPage(title, levels, playtests));
  }
  if (!interrupt.signal.aborted) return;
  process.stderr.write("interrupted; the levels that were not finished are left out\n");
  process.exitCode ??= EXIT.unmet;
}
