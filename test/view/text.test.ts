import fc from "fast-check";
import { loadGame } from "gridot";
import { testGame } from "gridot/testing";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { Levels } from "../../src/game/levels.ts";
import { nodeHost } from "../../src/platform/node/host.ts";
import { POLISH } from "../../src/play/words/polish.ts";
import { checkTextArt } from "../../src/scene/art/text.ts";
import { Holds } from "../../src/view/holds.ts";
import { drawBoard, viewOf } from "../../src/view/text/board.ts";
import { TextCanvas } from "../../src/view/text/canvas.ts";
import { widthOf, wrap } from "../../src/view/text/lines.ts";
import { keptPicture, pictureOf, withFrame } from "../../src/view/text/picture.ts";

function draw(picture, width = 2 * picture.width, height = picture.height) {
  const canvas = new TextCanvas(width, height);
  drawBoard(canvas, picture, viewOf(picture, { x: 0, y: 0, width, height }));
  return canvas;
}
const live = (game) => pictureOf(game.scene, game.tree);
const hostile = fc.string({ unit: fc.constantFrom(..."ab ż美😀\x1b\x9b\r\u0301\u202e") });

test("walls are joined into outlines, and a thick one is hollow", () => {
  const game = testGame(["#######", "#@....#", "#.###.#", "#.###.#", "#.....#", "#######"], { extends: "pacman" });
  expect(draw(live(game)).rows()).toEqual([
    "╭───────────╮",
    "│ ► · · · · │",
    "│ · ╭───╮ · │",
    "│ · ╰───╯ · │",
    "│ · · · · · │",
    "╰───────────╯",
  ]);
});

test("stones have the colour of their kind, and a mark when in place", () => {
  const canvas = draw(live(testGame(["*ABA."], { target: [".AB.A"] })));
  expect(canvas.rows()).toEqual(["()A✓B✓A■><"]);
  const [a, b, otherA, mark] = [2, 4, 6, 8].map((column) => canvas.styles[column].color);
  expect([otherA, mark]).toEqual([a, a]);
  expect(b).not.toBe(a);
});

test("a board that does not fit follows the player, and stops at its edges", () => {
  const game = testGame(["A...*...B"]);
  expect(draw(live(game), 10).rows()).toEqual(["· · ()· ·"]);
  game.play("rrr");
  expect(draw(live(game), 10).rows()).toEqual(["· · · ()B■"]);
});

test("a death is played where it happened, then comes Ready!, but not after the last life", () => {
  const game = testGame(["########", "#.#b  @#", "########"], { extends: "pacman" });
  const holds = new Holds(game, ({ source }) => ({ id: source.id, board: keptPicture(game.scene, game.tree) }));
  const seen = [];
  while (game.status === "playing" || holds.current) {
    const hold = holds.current;
    if (hold?.picture) {
      const { board, id } = hold.picture;
      const row = draw(withFrame(board, id, game.scene.looks.named(hold.data.look), 0)).rows()[1];
      seen.push(row.indexOf("██") / 2 < game.getNode("pacman").position.x && row.includes("██") ? "death" : row);
    } else if (hold) seen.push(hold.data.message);
    if (hold) holds.pass(10);
    else game.step();
  }
  expect(seen).toEqual(["death", "Ready!", "death", "Ready!", "death"]);
});

test("whatever is written, a row keeps its width and holds no control character", () => {
  const write = fc.tuple(fc.integer({ min: -3, max: 12 }), hostile);
  const check = (writes) => {
    const canvas = new TextCanvas(10, 1);
    for (const [x, text] of writes) canvas.write(x, 0, text);
    expect(canvas.letters.reduce((sum, letter) => sum + stringWidth(letter), 0)).toBe(10);
    expect(canvas.letters.join("")).not.toMatch(/[\p{Cc}\u202e]/u);
  };
  fc.assert(fc.property(fc.array(write), check), { seed: 1 });
});

test("wrapped lines fit, and lose no letter", () => {
  const check = (text, columns) => {
    const lines = wrap(text, columns);
    expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(columns);
    expect(lines.join("").match(/[ab美]/g)).toEqual(text.match(/[ab美]/g));
  };
  fc.assert(fc.property(hostile, fc.integer({ min: 2, max: 9 }), check), { seed: 1 });
});

test("a misspelt name in a text key is reported", () => {
  const { scene } = loadGame("pacman");
  const data = { ...scene.data, score: "scor", holds: { a: { on: "damage", seconds: 1, look: "pacman-dyin" } } };
  const messages = [];
  checkTextArt({ ...scene, data }, (_path, message) => messages.push(message));
  expect(messages.map((message) => /did you mean "(.*)"/.exec(message)[1])).toEqual([
    "score",
    "damaged",
    "pacman-dying",
  ]);
});

test.each(["stones", "sokoban", "pacman"])("every level of %s has its title and notes in Polish", (game) => {
  for (const level of new Levels(nodeHost, game).all) {
    const { title, notes, description, translations } = level.draft().data;
    expect(Object.keys(translations.pl)).toEqual(expect.arrayContaining([title, notes, description].filter(Boolean)));
  }
});

test("Polish counts moves in all three forms", () => {
  const nouns = [1, 2, 5, 12, 22, 112].map((count) => POLISH.hintUndo(count).match(/ruch[^,]*/)[0]);
  expect(nouns).toEqual(["ruch", "ruchy", "ruchów", "ruchów", "ruchy", "ruchów"]);
});
