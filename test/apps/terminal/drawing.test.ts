import fc from "fast-check";
import { loadGame, parseGame } from "gridot";
import { expect, test } from "vitest";
import { BoardFrame } from "../../../src/apps/terminal/screen/board-frame.ts";
import { Painter } from "../../../src/apps/terminal/tty/ansi.ts";
import { CALENDAR } from "../../../src/platform/calendar.ts";
import { nodeHost } from "../../../src/platform/node/host.ts";
import { Play } from "../../../src/play/play.ts";
import { Session } from "../../../src/play/session/session.ts";
import { TextCanvas } from "../../../src/view/text/canvas.ts";
import { examples } from "../../docs/examples.ts";

function frameOf(game, language = "en") {
  const play = new Play({ calendar: CALENDAR, language });
  return new BoardFrame(play, Object.assign(new Session(play, game), { title: "Title" }));
}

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

test.each([...nodeHost.shippedScenes().keys()])(
  "%s is drawn at any size, with its status where there is room",
  (name) => {
    const game = loadGame(name);
    const frame = frameOf(game);
    const check = (width, height) => {
      const canvas = new TextCanvas(width, height);
      frame.draw(canvas, {
        keys: [["X", "quit"]],
        banner: height < 12 ? "Ready!" : undefined,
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
  const canvas = new TextCanvas(80, 24);
  frameOf(game, "pl").draw(canvas, { keys: [] });
  const text = canvas.rows().join("\n");
  for (const shown of ["Kroki 0", "Lives 3 :) :) :)", "╭───────╮", "│ :)    │", "■ 3/3"]) expect(text).toContain(shown);
});
