import fc from "fast-check";
import { loadGame, parseGame } from "gridot";
import { expect, test } from "vitest";
import { Painter } from "../../../src/apps/terminal/ansi.ts";
import { BoardFrame } from "../../../src/apps/terminal/board-frame.ts";
import { Clock } from "../../../src/apps/terminal/clock.ts";
import { Screen } from "../../../src/apps/terminal/screen.ts";
import { Session } from "../../../src/apps/terminal/session.ts";
import { ENGLISH } from "../../../src/apps/terminal/words/english.ts";
import { nodeHost } from "../../../src/platform/node/host.ts";
import { TextCanvas } from "../../../src/view/text/canvas.ts";
import { examples } from "../../docs/examples.ts";

function canvasWith(text, style = {}) {
  const canvas = new TextCanvas(20, 3);
  canvas.write(2, 1, text, style);
  return canvas;
}

test("only changed cells are painted", () => {
  const painter = new Painter(1);
  painter.paint(canvasWith("Score 10"));
  expect(painter.paint(canvasWith("Score 10"))).toBe("");
  expect(painter.paint(canvasWith("Score 20"))).toBe("\x1b[2;9H\x1b[0m2");
});

test.each([
  [24, "38;2;255;175;255;"],
  [8, "38;5;219;"],
  [4, "0;95;"],
])("with %i bits, pink is %s", (depth, code) => {
  expect(new Painter(depth).paint(canvasWith("x", { color: "#ffafff" }))).toContain(code);
});

test("the clock gives 60 ticks a second however unevenly it is asked", () => {
  const check = (gaps) => {
    const clock = new Clock(0);
    let [time, ticks] = [0, 0];
    for (const gap of gaps) {
      time += gap / 1000;
      clock.advance(time, 60, () => ++ticks > 0);
    }
    expect(Math.abs(ticks - 60 * time)).toBeLessThan(1.001);
  };
  fc.assert(fc.property(fc.array(fc.integer({ min: 0, max: 400 })), check), { seed: 1 });
});

test.each([...nodeHost.shippedScenes().keys()])(
  "%s is drawn at any size, with its status where there is room",
  (name) => {
    const game = loadGame(name);
    const session = new Session(game, "Title", { language: "en", words: ENGLISH, notify() {} });
    const frame = new BoardFrame(new Screen(undefined, ENGLISH), session);
    const check = (width, height) => {
      const canvas = new TextCanvas(width, height);
      frame.draw(canvas, {
        keys: [["X", "quit"]],
        banner: height < 12 ? { text: "Ready!", tone: "title" } : undefined,
      });
      expect(canvas.letters).toHaveLength(width * height);
      if (width < 40 || height < 12) return;
      const text = canvas.rows().join("\n").toLowerCase();
      for (const shown of ["title", "x quit", ...Object.keys(game.state)]) expect(text).toContain(shown);
    };
    const sizes = [fc.integer({ min: 1, max: 140 }), fc.integer({ min: 1, max: 50 })];
    fc.assert(fc.property(...sizes, check), {
      seed: 1,
      numRuns: 40,
      examples: [
        [1, 1],
        [80, 24],
      ],
    });
  },
);

test("the manual's scene is drawn as it says", () => {
  const game = parseGame(examples("docs/playing/terminal.md", "json")[0].code);
  const session = new Session(game, game.title, { language: "pl", words: ENGLISH, notify() {} });
  const canvas = new TextCanvas(80, 24);
  new BoardFrame(new Screen(undefined, ENGLISH), session).draw(canvas, { keys: [], isStill: true });
  const text = canvas.rows().join("\n");
  for (const shown of ["Kroki 0", "Lives 3 :) :) :)", "╭───────╮", "│ :)    │", "■ 3/3"]) expect(text).toContain(shown);
});
