import { fstatSync } from "node:fs";
import { type Command, Option } from "commander";
import { formatProblem, GridotError, placed } from "../../../base/errors.ts";
import { LIMITS } from "../../../base/limits.ts";
import { printable, quote, suggest } from "../../../base/wording.ts";
import { STATUSES, type Status } from "../../../ecs/builtin.ts";
import { parseMoves } from "../../../formats/moves.ts";
import type { Game } from "../../../game/game.ts";
import { tooManyTicks } from "../../../game/history.ts";
import { readGame } from "../../../game/levels.ts";
import type { LoadOptions } from "../../../game/load-options.ts";
import { openGame } from "../../../game/open.ts";
import { cellNames, describeStatus, reportGame, summarize } from "../../../game/report.ts";
import { isSave, writeSave } from "../../../game/save.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { type RuleCount, RuleTally } from "../../../rules/rewrite/watch.ts";
import { warningsOf } from "../../../scene/warnings.ts";
import { EXIT } from "../exit.ts";
import { inputLines, inputName, STDIN } from "../input-lines.ts";
import { GAME_HELP, wholeNumber, withGameOptions } from "../options.ts";
import { assertNotAnInput } from "../out-file.ts";
import { Output } from "../output.ts";
import { nameInSave } from "../save-name.ts";

interface Flags extends LoadOptions {
  moves?: string;
  input?: string;
  ticks?: number;
  save?: string;
  expect?: Status;
  winner?: string;
  json?: boolean;
  cells?: boolean;
  trace?: boolean;
}

export function define(command: Command): void {
  withGameOptions(command)
    .argument("<GAME>", GAME_HELP)
    .option("--moves <TEXT>", "one tick for each letter: l r u d, or l p g d; 3r and 2(dl) repeat")
    .option("--input <FILE>", "one tick for each line; - is stdin")
    .option("--ticks <N>", "after the input, run on until tick N or the game's end", wholeNumber())
    .option("--save <FILE>", "save the game at the end")
    .addOption(new Option("--expect <STATUS>", "exit 1 if the game ends otherwise").choices(STATUSES))
    .option("--winner <PLAYER>", "exit 1 unless this player wins")
    .option("--json", "print the final state as one JSON object")
    .option("--cells", "add the names of each cell's tiles to that object")
    .option("--trace", "print that object at the start and after every tick, with the rules that fired")
    .action(run);
}

async function run(name: string, flags: Flags): Promise<void> {
  if ((flags.ticks ?? 0) > LIMITS.ticks) throw placed(tooManyTicks(), { file: "--ticks" });
  flags.json ||= flags.cells;
  const text = readGame(nodeHost, name);
  assertNotAnInput(flags.save, "--save", [isSave(text) ? undefined : name, flags.input, flags.scene]);
  const { game, notice } = openGame(nodeHost, name, flags, text);
  const { players } = game.scene;
  if (flags.winner !== undefined && !players.includes(flags.winner))
    throw new GridotError(`unknown player ${quote(flags.winner)}; ${suggest(flags.winner, players)}`, {
      file: "--winner",
    });
  if (notice) process.stderr.write(`${printable(name)}: ${notice}\n`);
  for (const warning of warningsOf(game.scene)) process.stderr.write(`${formatProblem(warning)}\n`);
  const output = new Output();
  const isPlain = !flags.json && !flags.trace;
  try {
    await play(game, flags, output);
  } finally {
    // What was printed before a bad line is still the user's.
    if (isPlain) for (const line of game.log) output.line(printable(line));
    output.flush();
  }
  if (flags.save !== undefined)
    (await import("../../../platform/node/write.ts")).writeWhole(
      flags.save,
      writeSave(game, nameInSave(flags.save, game, { name, text, scene: flags.scene })),
    );
  if (isPlain && game.board.height > 0)
    for (const line of [...game.board.rows(), summarize(game)]) output.line(printable(line));
  if (flags.json && !flags.trace) output.line(reportLine(game, [...game.log], flags));
  output.flush();
  const { expect = game.status, winner = game.winner } = flags;
  if (expect === game.status && winner === game.winner) return;
  const expected = expect === game.status ? `won by ${winner}` : expect;
  const found = game.winner ? describeStatus(game) : game.status;
  process.stderr.write(
    `${printable(`${name}: expected ${expected}, but the game is ${found} at tick ${game.tick}`)}\n`,
  );
  process.exitCode = EXIT.unmet;
}

async function play(game: Game, flags: Flags, output: Output): Promise<void> {
  const trace = flags.trace ? tracer(game, flags, output) : undefined;
  const moves = parseMoves(flags.moves ?? "", { file: "--moves" });
  trace?.(true);
  try {
    game.playLetters(moves, trace);
  } catch (error) {
    throw placed(error, { file: "--moves" });
  }
  const input = flags.input ?? (game.board.height === 0 && !fstatSync(0).isCharacterDevice() ? STDIN : undefined);
  if (input !== undefined) {
    const file = inputName(input);
    let line = 0;
    output.flush();
    for await (const batch of inputLines(input, trace !== undefined)) {
      for (const text of batch) game.runLine(text, { file, line: ++line }, trace);
      output.flush();
    }
  }
  game.pass((flags.ticks ?? 0) - game.tick, trace);
}

/** Returns the function that prints a line of `--trace`. A game of rules also lists those that fired since the last line. */
function tracer(game: Game, flags: Flags, output: Output): (ticked: boolean) => void {
  const tally = game.scene.data.rules && new RuleTally(game.tree);
  return (ticked) =>
    output.line(reportLine(game, ticked ? game.tree.log.linesOf(game.tick) : [], flags, tally?.take()));
}

function reportLine(game: Game, log: string[], { cells }: Flags, rules?: RuleCount[]): string {
  return JSON.stringify({ ...reportGame(game, log), rules, cells: cells && cellNames(game.tree) });
}
