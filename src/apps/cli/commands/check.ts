import { type Command, Option } from "commander";
import { formatProblem, GridotError } from "../../../base/errors.ts";
import { printable } from "../../../base/wording.ts";
import { prove } from "../../../check/level/proof.ts";
import { sceneJsonSchema } from "../../../check/schema/json-schema.ts";
import { checkFiles } from "../../../platform/node/check/check.ts";
import { findTargets } from "../../../platform/node/check/targets.ts";
import { watchTargets } from "../../../platform/node/check/watch.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { checkReport, reportLines } from "../check-report.ts";
import { EXIT } from "../exit.ts";
import { Output } from "../output.ts";
import { showStatus } from "../progress.ts";
import { parseSeconds } from "../solve-options.ts";

const CLEAR_SCREEN = "\x1b[2J\x1b[H";

interface Flags {
  solve?: true;
  time: number;
  json?: boolean;
  watch?: boolean;
  schema?: boolean;
}

export function define(command: Command): void {
  command
    .argument("[FILE...]", "scenes, levels, scripts, folders of them, or shipped scenes' names")
    .option("--solve", "also prove each level winnable, and name what its solution never needs")
    .addOption(
      new Option("--time <SECONDS>", "the solver's time for each level")
        .argParser(parseSeconds)
        .default(10)
        .implies({ solve: true }),
    )
    .option("--json", "print the result as one JSON object")
    .option("--watch", "check again on each change")
    .addOption(
      new Option("--schema", "print the JSON Schema of scenes; with a FILE, for its game").conflicts([
        "solve",
        "watch",
      ]),
    )
    .action(run);
}

function run(names: string[], flags: Flags): void {
  // A script's console.log must not end up among the results.
  globalThis.console = new console.Console(process.stderr);
  if (flags.schema) printSchema(names);
  else if (names.length === 0) throw new GridotError('name what to check, as in "gridot check ." for this folder');
  else if (flags.watch) watchTargets(names, () => check(names, flags));
  else check(names, flags);
}

function printSchema(names: readonly string[]): void {
  if (names.length > 1) throw new GridotError("--schema takes one scene at most");
  const schema = sceneJsonSchema(nodeHost, names[0]);
  process.stdout.write(`${JSON.stringify(schema, null, 2)}\n`);
}

/** Returns the files that it read. */
function check(names: readonly string[], { solve, time, json, watch }: Flags): Iterable<string> {
  const { files, failures } = findTargets(names);
  let proved = 0;
  const result = checkFiles(files, (game, survey) => {
    if (!solve) return;
    showStatus(`solving level ${survey.levelCount}`);
    const { findings, notes, isProved } = prove(game, { seconds: time, now: () => performance.now() });
    survey.notes.push(...notes);
    if (isProved) proved++;
    survey.report(findings);
  });
  if (solve) showStatus("");
  if (watch && !json && process.stdout.isTTY) process.stdout.write(CLEAR_SCREEN);
  const report = checkReport(result, { files: files.length, proved: solve && proved }, json ? failures : []);
  const output = new Output();
  if (json) output.line(JSON.stringify(report));
  else {
    for (const failure of failures) process.stderr.write(`${printable(formatProblem(failure))}\n`);
    if (files.length > 0) for (const line of reportLines(report)) output.line(line);
  }
  output.flush();
  process.exitCode = failures.length > 0 ? EXIT.badInput : report.ok ? EXIT.done : EXIT.unmet;
  return result.read;
}
