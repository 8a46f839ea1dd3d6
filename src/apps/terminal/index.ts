import { GridotError } from "../../base/errors.ts";
import { readGame } from "../../game/levels.ts";
import type { LoadOptions } from "../../game/load-options.ts";
import { isSave } from "../../game/save.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { type Language, languageOf } from "../../view/language.ts";
import { Arcade } from "./arcade.ts";
import { House } from "./house.ts";
import { PlainUi } from "./plain-ui.ts";
import { openSave } from "./saving.ts";
import { ScreenUi } from "./screen-ui.ts";
import { ENDING_SIGNALS, exitCodeOf } from "./tty.ts";
import { Quit, type Ui } from "./ui.ts";
import { ENGLISH, type Words } from "./words/english.ts";
import { POLISH } from "./words/polish.ts";

export interface PlayOptions extends LoadOptions {
  plain?: boolean;
  lang?: Language;
  replay?: boolean;
}

const WORDS: Record<Language, Words> = { en: ENGLISH, pl: POLISH };

function makeUi(words: Words, plain: boolean | undefined, lines: AsyncIterator<string>): Ui {
  const { stdin, stdout, env } = process;
  if (!plain && stdin.isTTY && stdout.isTTY && env.TERM !== "dumb") return new ScreenUi(words);
  // There is no screen to put back, and the game is kept on exit.
  for (const signal of ENDING_SIGNALS) process.once(signal, () => process.exit(exitCodeOf(signal)));
  return new PlainUi(words, lines, (text) => stdout.write(text), stdin.isTTY ? "> " : "");
}

async function replay(house: House, file: string | undefined, options: LoadOptions): Promise<void> {
  const text = file === undefined ? "" : readGame(nodeHost, file);
  if (file === undefined || !isSave(text))
    throw new GridotError("--replay needs a saved game, as in: gridot play my.save --replay", { file });
  await house.ui.replay(openSave(house, file, text, options));
}

/** Plays until the player leaves, and returns the exit status. `lines` is read only when there is no screen. */
export async function play(
  game: string | undefined,
  options: PlayOptions,
  lines: AsyncIterator<string>,
): Promise<number> {
  const language = options.lang ?? languageOf(Intl.DateTimeFormat().resolvedOptions().locale);
  const ui = makeUi(WORDS[language], options.plain, lines);
  const house = new House(ui, language, WORDS[language]);
  const arcade = new Arcade(house);
  process.once("exit", () => arcade.keep());
  try {
    await (options.replay ? replay(house, game, options) : arcade.run(game, options));
    return 0;
  } catch (error) {
    if (error instanceof Quit) return error.exitCode;
    throw error;
  } finally {
    arcade.keep();
    await ui.close();
  }
}
