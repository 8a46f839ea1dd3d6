import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { TerminalApp } from "../../../src/apps/terminal/app.ts";
import { LineMode } from "../../../src/apps/terminal/line-mode.ts";
import { Screen } from "../../../src/apps/terminal/screen/screen.ts";
import { InputReader } from "../../../src/apps/terminal/tty/keys.ts";
import { Interruption } from "../../../src/apps/terminal/tty/tty.ts";
import { DataFolder } from "../../../src/platform/node/storage/data-folder.ts";
import { TextCanvas } from "../../../src/view/text/canvas.ts";

const CODES = {
  Up: "\x1b[A",
  Down: "\x1b[B",
  Right: "\x1b[C",
  Left: "\x1b[D",
  Enter: "\r",
  Tab: "\t",
  Escape: "\x1b",
  Delete: "\x1b[3~",
};

/** Unless a test brings its own clock, a second goes by between any two presses. */
let seconds = 0;

function arcadeIn(folder, byLines, game, { lang = "en", now = () => 1000 * seconds++, ...options }) {
  const arcade = new TerminalApp(lang, byLines, new DataFolder(folder.data), now);
  if (game === undefined) arcade.play.home();
  else arcade.open(game.includes(".") ? join(folder.path, game) : game, options);
  return arcade;
}

/** What the line mode prints for these lines. */
export async function byLines(folder, game, lines, options = {}) {
  const arcade = arcadeIn(folder, true, game, options);
  let output = "";
  await new LineMode(arcade, lines.values(), (text) => (output += text)).run().catch((error) => {
    if (!(error instanceof Interruption)) throw error;
  });
  arcade.play.close();
  return output;
}

/** The whole screen with no terminal behind it. Its time runs only while a test waits for something to show. */
export function onScreen(folder, game, { columns = 80, rows = 24, replay = false, ...options } = {}) {
  const arcade = arcadeIn(folder, false, game, options);
  const reader = new InputReader();
  const inputs = [];
  let [time, wake] = [0, () => {}];
  const tty = {
    now: () => time,
    canvas: () => new TextCanvas(columns, rows),
    show: (canvas) => Object.assign(terminal, { canvas }),
    wake() {},
    get hasInput() {
      return inputs.length > 0;
    },
    next: async () => inputs.shift() ?? new Promise((resolve) => (wake = () => resolve(inputs.shift()))),
  };
  const terminal = {
    tty,
    arcade,
    screen: () => terminal.canvas.rows().join("\n"),
    /** Keys by name, or else the text or codes that a terminal would send. */
    press(...keys) {
      for (const key of keys) inputs.push(...reader.read(CODES[key] ?? key), ...reader.flush());
    },
    enter: (line) => terminal.press(line, "Enter"),
    resize: (...size) => ([columns, rows] = size),
    async frame(milliseconds = 0) {
      time += milliseconds;
      wake();
      await new Promise(setImmediate);
      return terminal.screen();
    },
    async sees(text) {
      if (!(await terminal.frame()).match(text instanceof RegExp ? text : text.replace(/\W/g, "\\$&")))
        await expect.poll(() => terminal.frame(250), { interval: 1, timeout: 20_000 }).toMatch(text);
    },
  };
  const screen = new Screen(arcade, tty);
  terminal.ended = replay ? screen.replay(arcade.play.session) : screen.run();
  onTestFinished(() => arcade.play.session?.close());
  return terminal;
}
