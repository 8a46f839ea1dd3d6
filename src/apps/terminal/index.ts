import { GridotError } from "../../base/errors.ts";
import { printable } from "../../base/wording.ts";
import { readGame } from "../../game/levels.ts";
import type { LoadOptions } from "../../game/load-options.ts";
import { isSave } from "../../game/save.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { Session } from "../../play/session/session.ts";
import { type Language, languageOf } from "../../view/language.ts";
import { type OpenOptions, TerminalApp } from "./app.ts";
import { LineMode } from "./line-mode.ts";
import { Screen } from "./screen/screen.ts";
import { ENDING_SIGNALS, exitCodeOf, Interruption, Tty } from "./tty/tty.ts";

export interface PlayOptions extends OpenOptions {
  plain?: boolean;
  lang?: Language;
  replay?: boolean;
}

/** A session that is only watched, so that nothing of it is recorded. */
function watched({ play, library }: TerminalApp, file: string | undefined, options: LoadOptions): Session {
  const text = file === undefined ? "" : readGame(nodeHost, file);
  if (file === undefined || !isSave(text))
    throw new GridotError("--replay needs a saved game, as in: gridot play my.save --replay", { file });
  return new Session(play, library.openSave(text, file, options).game);
}

/** Plays until the player leaves, and returns the exit status. `lines` is read only when there is no screen. */
export async function play(
  game: string | undefined,
  options: PlayOptions,
  lines: AsyncIterator<string>,
): Promise<number> {
  const { stdin, stdout, stderr, env } = process;
  const byLines = options.plain || !stdin.isTTY || !stdout.isTTY || env.TERM === "dumb";
  const app = new TerminalApp(options.lang ?? languageOf(Intl.DateTimeFormat().resolvedOptions().locale), byLines);
  const replayed = options.replay ? watched(app, game, options) : undefined;
  if (game === undefined) app.play.home();
  else if (!replayed) app.open(game, options);
  process.once("exit", () => app.play.keep());
  // There is no screen to put back, and the game is kept on exit.
  if (byLines) for (const signal of ENDING_SIGNALS) process.once(signal, () => process.exit(exitCodeOf(signal)));
  const front = byLines
    ? new LineMode(app, lines, (text) => stdout.write(text), stdin.isTTY ? "> " : "")
    : new Screen(app, new Tty());
  try {
    await (replayed ? front.replay(replayed) : front.run());
    return 0;
  } catch (error) {
    if (error instanceof Interruption) return error.exitCode;
    throw error;
  } finally {
    app.play.close();
    await front.close();
    for (const warning of app.play.takeWarnings()) (byLines ? stdout : stderr).write(`${printable(warning)}\n`);
  }
}
