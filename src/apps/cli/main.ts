import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { formatProblem, GridotError } from "../../base/errors.ts";
import { printable } from "../../base/wording.ts";
import { EXIT } from "./exit.ts";
import { outputError } from "./output.ts";

/** Each has a file in commands/, which is loaded only when it is the one asked for. */
const COMMANDS = {
  play: "play in the terminal; without a game, open the main menu",
  run: "run a game headless",
  check: "find every mistake in scenes, levels and scripts",
  solve: "solve levels",
  analyze: "measure levels: their difficulty, dead ends and what they need; or review players' saves",
  match: "play bots against each other, and report who wins",
  generate: "make new, solvable levels",
  convert: "convert between level formats",
  init: "start a game of your own",
  serve: "play in the browser, reloading on each change",
  edit: "draw a level in the browser",
  export: "write a game as one HTML file",
  render: "draw a level as a PNG, or a replay as a GIF",
  env: "serve a game to the Python package, over a pipe",
};

interface CommandModule {
  define(command: Command): void;
}

async function main(typed: string[]): Promise<void> {
  const program = new Command("gridot")
    .description("A Godot-style engine for grid games.")
    .version(version)
    .exitOverride();
  const isMenu = typed.length === 0 || /^--(?!help$|version$)/.test(typed[0]);
  const args = isMenu ? ["play", ...typed.filter((word) => word !== "play")] : typed;
  const wanted = args[0] === "help" ? args[1] : args[0];
  // `run` and `env` write through output.ts alone, and are spared the loading of Node's streams.
  if ((wanted !== "run" && wanted !== "env") || args.includes("--help")) process.stdout.on("error", endOutput);
  for (const [name, summary] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name === wanted) ((await import(`./commands/${name}.ts`)) as CommandModule).define(command);
  }
  await program.parseAsync(args, { from: "user" });
}

function endOutput(error: Error): void {
  fail(outputError(error));
  process.exit();
}

function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof CommanderError) return;
  const lines = error instanceof GridotError ? error.problems.map(formatProblem) : [`gridot: ${error}`];
  process.stderr.write(`${lines.map(printable).join("\n")}\n`);
}

main(process.argv.slice(2)).catch(fail);
