import type { Command } from "commander";
import { formatProblem, GridotError } from "../../../base/errors.ts";
import { counted, printable } from "../../../base/wording.ts";
import type { LoadOptions } from "../../../game/load-options.ts";
import { SolutionWriter } from "../../../platform/node/solution-writer.ts";
import { solveLevels } from "../../../platform/node/workers/solve-levels.ts";
import type { LevelResult } from "../../../platform/node/workers/solve-thread.ts";
import { DEFAULT_MEMORY_BYTES, REASONS } from "../../../solver/outcome.ts";
import { EXIT } from "../exit.ts";
import { complain, levelJobs } from "../level-jobs.ts";
import { GAME_HELP, wholeNumber, withGameOptions } from "../options.ts";
import { ProgressBar } from "../progress.ts";
import { parseMemory, parseSeconds, parseShard, type Shard } from "../solve-options.ts";

interface Flags extends LoadOptions {
  time: number;
  memory?: number;
  jobs?: number;
  shard?: Shard;
  optimal?: boolean;
  json?: boolean;
  store?: boolean;
}

const DEFAULT_SECONDS = 30;

export function define(command: Command): void {
  withGameOptions(command)
    .argument("<FILE...>", GAME_HELP)
    .option("--time <SECONDS>", "the time for each level", parseSeconds, DEFAULT_SECONDS)
    .option("--memory <SIZE>", "the memory for all jobs together, such as 500MB (default: 2GB)", parseMemory)
    .option(
      "--jobs <N>",
      "how many threads search, on different levels or together on one (default: one for each core)",
      wholeNumber(1),
    )
    .option("--shard <I/N>", "take every Nth level, beginning with the Ith", parseShard)
    .option("--optimal", "find the fewest moves")
    .option("--store", "write each solution into its level's file, unless one there wins in as few moves")
    .option("--json", "print a JSON line for each level as it ends")
    .action(solveFiles);
}

async function solveFiles(files: string[], flags: Flags): Promise<void> {
  if (flags.store && (flags.seed !== undefined || Object.keys(flags.set ?? {}).length > 0))
    throw new GridotError("a stored solution must win the level as its files have it; leave out --seed and --set");
  const writer = flags.store ? new SolutionWriter(complain) : undefined;
  const jobs = levelJobs(files, flags, writer);
  const tally = { solved: 0, unsolvable: 0, unknown: 0 };
  const progress = new ProgressBar(jobs.length);
  const interrupt = new AbortController();
  const onInterrupt = (): void => interrupt.abort();
  const options = {
    seconds: flags.time,
    optimal: flags.optimal ?? false,
    memoryBytes: flags.memory ?? DEFAULT_MEMORY_BYTES,
    threads: flags.jobs,
    load: { seed: flags.seed, set: flags.set, scene: flags.scene },
    signal: interrupt.signal,
  };
  process.once("SIGINT", onInterrupt);
  await solveLevels(jobs, options, (result) => {
    tally[result.status]++;
    writer?.add(result);
    progress.advance(`${tally.solved} solved`, () => {
      process.stdout.write(`${flags.json ? jsonLine(result) : printable(plainLine(result))}\n`);
      if (result.problems) complain(result.problems);
    });
  });
  process.off("SIGINT", onInterrupt);
  progress.close();
  const left = jobs.length - tally.solved - tally.unsolvable - tally.unknown;
  if (jobs.length > 1 && !flags.json) process.stdout.write(`${summary(jobs.length, { ...tally, unfinished: left })}\n`);
  for (const { file, stored, kept } of writer?.write() ?? []) {
    const line = `${file}: stored ${counted(stored, "solution")}${kept > 0 ? `, kept ${kept} that already won` : ""}`;
    (flags.json ? process.stderr : process.stdout).write(`${printable(line)}\n`);
  }
  if (left > 0) process.stderr.write(`interrupted, with ${left} of ${jobs.length} levels unfinished\n`);
  if (tally.solved < jobs.length) process.exitCode ??= EXIT.unmet;
}

function jsonLine({
  job,
  status,
  player,
  value,
  moves,
  inputs,
  seconds,
  expanded,
  reason,
  problems,
}: LevelResult): string {
  return JSON.stringify({
    file: job.file,
    level: job.level,
    status,
    player,
    value,
    moves,
    inputs,
    seconds: Number(seconds.toFixed(3)),
    expanded,
    reason: problems ? "error" : reason,
    error: problems?.map(formatProblem).join("\n"),
  });
}

function plainLine({ job, status, player, value, moves, inputs, seconds, reason }: LevelResult): string {
  const head = `${job.file} level ${job.level}: ${status}`;
  const time = `${seconds.toFixed(2)} s`;
  if (status === "unsolvable") return `${head} (${time})`;
  if (status === "unknown") return `${head}, ${reason ? `${REASONS[reason]} (${time})` : "because of an error"}`;
  if (value)
    return `${head}, a ${value} for ${player} under best play (${time})${inputs?.length ? `: begin with ${inputs[0]}` : ""}`;
  const { length } = moves ?? inputs ?? "";
  if (length === 0) return `${head} at the start`;
  return `${head} in ${length} ${length === 1 ? "move" : "moves"} (${time}): ${moves ?? inputs?.join(", ")}`;
}

function summary(total: number, { solved, ...others }: Record<string, number>): string {
  const rest = Object.entries(others).flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []));
  return [`${solved} of ${total} solved`, ...rest].join(", ");
}
