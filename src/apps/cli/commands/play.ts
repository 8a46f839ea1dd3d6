import { type Command, Option } from "commander";
import { GridotError } from "../../../base/errors.ts";
import { STRENGTHS } from "../../../solver/players/opponent.ts";
import { LANGUAGES } from "../../../view/language.ts";
import { type PlayOptions, play } from "../../terminal/index.ts";
import { inputLines, STDIN } from "../input-lines.ts";
import { GAME_HELP, withGameOptions } from "../options.ts";

const GAME_FLAGS = ["level", "seed", "set", "scene", "bot"] as const;

export function define(command: Command): void {
  withGameOptions(command)
    .argument("[GAME]", GAME_HELP)
    .option("--plain", "lines of text in place of a screen, as for a screen reader")
    .addOption(new Option("--lang <LANGUAGE>", "the language; by default, the locale's").choices(LANGUAGES))
    .option("--bot <PLAYER>", "let the computer play this player; may be repeated", (bot, bots: string[] = []) => [
      ...bots,
      bot,
    ])
    .addOption(
      new Option("--strength <STRENGTH>", "how well it plays (default: normal)").choices(Object.keys(STRENGTHS)),
    )
    .option("--replay", "show a saved game again")
    .action(async (game: string | undefined, options: PlayOptions) => {
      const stray = game === undefined && GAME_FLAGS.find((flag) => options[flag] !== undefined);
      if (stray) throw new GridotError(`--${stray} needs a game, as in: gridot play GAME --${stray} …`);
      if (options.strength && !options.bot)
        throw new GridotError("--strength needs --bot, which names the computer's side");
      process.exitCode = await play(game, options, stdinLines());
    });
}

async function* stdinLines(): AsyncGenerator<string> {
  for await (const batch of inputLines(STDIN, true)) yield* batch;
}
