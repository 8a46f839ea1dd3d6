import fc from "fast-check";
import { loadGame, parseGame } from "gridot";
import { testGame } from "gridot/testing";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { Levels } from "../../src/game/levels.ts";
import { nodeHost } from "../../src/platform/node/host.ts";
import { checkTextArt } from "../../src/scene/art/text.ts";
import { drawAnimated } from "../../src/view/text/animated.ts";
import { cellAt, drawBoard, viewOf } from "../../src/view/text/board.ts";
import { TextCanvas } from "../../src/view/text/canvas.ts";
import { plainText, widthOf, wrap } from "../../src/view/text/lines.ts";
import { panelLines } from "../../src/view/text/panel.ts";
import { pictureOf } from "../../src/view/text/picture.ts";
import { radar } from "../../src/view/text/radar.ts";
import { seenRows } from "../../src/view/text/rows.ts";
import { Show } from "../../src/view/timeline/show.ts";
import { folderWith } from "../support.ts";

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
  const show = new Show(game);
  const seen = [];
  while (game.status === "playing" || show.isBusy) {
    show.pass(1000 / 60, () => game.step());
    const canvas = new TextCanvas(16, 3);
    show.drawn(() => drawAnimated(canvas, live(game), viewOf(live(game), { x: 0, y: 0, width: 16, height: 3 }), show));
    const row = canvas.rows()[1];
    const now = show.banner ?? (row.includes("██") && row.indexOf("██") / 2 < 6 ? "death" : undefined);
    if (now && now !== seen.at(-1)) seen.push(now);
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

test("a number that is too long for its cell is shortened", () => {
  const looks = { hero: { largeText: ["{health.max}", ""] } };
  const game = testGame(["*"], { looks, legend: { "*": { health: { max: 16384 } } } });
  expect(pictureOf(game.scene, game.tree).at(0, 0).at(-1).appearance.largeText[0]).toBe("16k");
});

test("a long label stays inside its frame", () => {
  const game = testGame(["*G"], { legend: { G: { pushable: { kind: "GOLD" }, look: "stone" } }, target: ["G."] });
  const canvas = new TextCanvas(8, 2);
  drawBoard(canvas, live(game), viewOf(live(game), { x: 0, y: 0, width: 8, height: 2 }, 2));
  expect(canvas.rows().map((row) => row.slice(4))).toEqual(["╭GO╮", "╰──╯"]);
});

const CAVE = {
  version: 1,
  systems: ["input", "push"],
  tiles: {
    grass: { layer: "ground", look: { text: ", ", background: "#040" } },
    rock: { layer: "walls", solid: true, look: { glyph: "#", color: "#888" } },
  },
  layers: { ground: { fill: "grass" } },
  legend: {
    ".": {},
    "#": { tile: "rock" },
    "@": { name: "hero", controlled: {}, look: { layer: 2 } },
    g: { look: { layer: 2 } },
  },
  map: ["#g@....#"],
};

test("tiles are drawn by their layers, and give a node its ground", () => {
  const canvas = draw(live(parseGame(CAVE)));
  expect([canvas.rows(), canvas.styles[4].background]).toEqual([["██g @ , , , , ██"], "#040"]);
});

test("a bare glyph shows what lies under it, and a look without one leaves a spot of its colour", () => {
  const tiles = { goal: { layer: "a" }, crate: { layer: "b" }, spark: { layer: "c", look: { color: "#f00" } } };
  const legend = { o: { tile: "goal" }, $: { tile: "crate" }, "*": { tile: ["goal", "crate"] }, ".": {} };
  const game = parseGame({ version: 1, tiles, legend, layers: { c: { z: 1, rows: [".*3 spark"] } }, map: ["o$*."] });
  expect(draw(live(game)).rows()).toEqual(["o $ $o▪"]);
});

test("a fog hides what was never seen, and greys what is remembered", () => {
  const game = parseGame({ ...CAVE, fog: { radius: 2 } });
  game.play("rr");
  const canvas = draw(live(game));
  expect([canvas.rows(), seenRows(game)]).toEqual([["██, , , @ , ,"], ["#...@.."]]);
  expect([0, 2, 4].map((column) => canvas.styles[column].color)).toEqual(["#4e4e4e", "#4e4e4e", undefined]);
  expect(radar(live(game), 4, 1).map(plainText)).toEqual(["⠈⠉@⠁"]);
});

test("a camera shows its part of the board, and a place on the screen is the board's cell", () => {
  const game = parseGame({ ...CAVE, camera: { size: [3, 1] } });
  const view = viewOf(live(game), { x: 0, y: 0, width: 6, height: 1 });
  expect([draw(live(game)).rows(), seenRows(game)]).toEqual([["g @ ,"], ["g@."]]);
  expect([0, 5, 6].map((x) => cellAt(view, { x, y: 0 })?.x)).toEqual([1, 3, undefined]);
});

test("the panel shows a picture, and as much of a list as fits", () => {
  const path = folderWith({
    "pack.ts":
      'import { list, Script, text } from "gridot"; export class Pack extends Script({ next: list(text()), things: list(text()) }) {}',
  });
  const panel = { Next: { picture: "pack:next" }, Pack: { list: "pack:things" } };
  const nodes = [
    { name: "pack", script: "./pack.ts", fields: { next: ["#.", "##"], things: ["rope", "lamp", "map", "key"] } },
  ];
  const game = parseGame({ ...CAVE, panel, nodes }, { file: path("a.json") });
  const lines = panelLines(
    game,
    (text) => text,
    12,
    3,
    (count) => `${count} more`,
  );
  expect(lines.map((line) => plainText(line).trim())).toEqual([
    "",
    "Next",
    "██",
    "████",
    "",
    "Pack",
    "rope",
    "lamp",
    "2 more",
  ]);
});
