import fc from "fast-check";
import { loadGame, parseGame } from "gridot";
import { testGame } from "gridot/testing";
import { expect, test } from "vitest";
import { BoardFrame } from "../../../src/apps/terminal/screen/board-frame.ts";
import { TerminalPainter } from "../../../src/apps/terminal/tty/ansi.ts";
import { CALENDAR } from "../../../src/platform/calendar.ts";
import { nodeHost } from "../../../src/platform/node/host.ts";
import { Play } from "../../../src/play/play.ts";
import { Session } from "../../../src/play/session/session.ts";
import { TextCanvas } from "../../../src/view/text/canvas.ts";
import { widthOf } from "../../../src/view/text/lines.ts";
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
  const painter = new TerminalPainter(1);
  painter.paint(canvasWith("Score 10"));
  expect(painter.paint(canvasWith("Score 10"))).toBe("");
  expect(painter.paint(canvasWith("Score 20"))).toBe("\x1b[2;9H\x1b[0m2");
});

test.each([
  [24, "38;2;255;175;255;"],
  [8, "38;5;219;"],
  [4, "0;95;"],
])("with %i bits, pink is %s", (depth, code) => {
  expect(new TerminalPainter(depth).paint(canvasWith("x", { color: "#ffafff" }))).toContain(code);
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

function drawn(game, width, height) {
  const canvas = new TextCanvas(width, height);
  frameOf(game).draw(canvas, { keys: [] });
  return { canvas, text: canvas.rows().join("\n") };
}

test.each([
  ["♥", 1],
  ["▪©", 2],
  ["♥\ufe0f", 2],
  ["🙂美", 4],
])("%j takes %i columns", (text, columns) => expect(widthOf(text)).toBe(columns));

test("a board with nothing to follow is drawn small where it does not fit", () => {
  const game = testGame(Array(20).fill(".".repeat(10)), { extends: "blocks" });
  const { canvas, text } = drawn(game, 44, 16);
  const { color } = game.scene.looks.named(game.getNode("well").kind);
  const well = canvas.styles.filter((_, index) => index % 44 < 20);
  expect(well.filter((style) => [style.color, style.background].includes(color))).not.toEqual([]);
  expect(text).toMatch(/Next\n.*██/);
});

test("the largest floor has a small map in 80 × 24, and a narrow screen has the bars' figures", () => {
  const game = loadGame("delve", { level: 5 });
  game.step("answer Mage");
  expect(drawn(game, 80, 24).text.match(/@/g)).toHaveLength(2);
  expect(drawn(game, 40, 12).text).toContain("80/80 150/150");
});

test("bars take the rows that there are, then become figures, and then count the rest", () => {
  const bars = { rats: { health: { value: "health.current", max: "health.max" } } };
  const legend = { r: { name: "rat", groups: ["rats"], health: { max: 7 } } };
  const textOf = (rats, rows) => drawn(parseGame({ version: 1, legend, bars, map: ["r".repeat(rats)] }), 80, rows).text;
  expect(textOf(10, 30).match(/■ 7\/7/g)).toHaveLength(10);
  expect(textOf(10, 16).match(/Rat 7\/7/g)).toHaveLength(10);
  const crowded = textOf(20, 16);
  expect(crowded.match(/Rat 7\/7/g).length + Number(/(\d+) more/.exec(crowded)[1])).toBe(20);
});

test.each([
  ["#fff", { color: "#fff", background: "#3a7d2c" }],
  ["#d03030", { color: "#ffffff", background: "#d03030" }],
])("a glyph in %s on grass is drawn as %o", (color, style) => {
  const looks = { floor: { background: "#3a7d2c" }, hero: { color } };
  const game = parseGame(JSON.stringify({ version: 1, legend: { "@": { look: "hero" } }, looks, map: ["@"] }));
  const { canvas } = drawn(game, 80, 24);
  expect(canvas.styles[canvas.letters.indexOf("@")]).toMatchObject(style);
});

test("the manual's scene is drawn as it says", () => {
  const game = parseGame(examples("docs/making/text.md", "json")[0].code);
  const canvas = new TextCanvas(80, 24);
  frameOf(game, "pl").draw(canvas, { keys: [] });
  const text = canvas.rows().join("\n");
  for (const shown of ["Kroki 0", "Lives 3 :) :) :)", "╭───────╮", "│ :)    │", "■ 3/3"]) expect(text).toContain(shown);
});
