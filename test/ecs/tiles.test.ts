import fc from "fast-check";
import { parseGame } from "gridot";
import { describe, expect, test } from "vitest";
import { problemsOf } from "../support.ts";
import { expectKept, scripted } from "./scripted.ts";

const TILES = {
  tiles: {
    grass: { layer: "ground" },
    sand: { layer: "ground", data: { cost: 2 } },
    rock: { layer: "things", solid: true },
    gem: { layer: "things" },
  },
  layers: { ground: { fill: "grass" } },
  legend: {
    ".": {},
    ",": { tile: "sand" },
    "#": { tile: "rock" },
    "*": { tile: "gem" },
    "%": { tile: ["sand", "gem"] },
    "@": { name: "hero" },
    "&": [",", "@"],
  },
  map: ["#,*.", "%&@."],
};
const plain = (keys = {}) => parseGame({ version: 1, ...TILES, ...keys });
const mistakesOf = (keys) => problemsOf(() => plain(keys)).map(({ message }) => message);

test("a legend places tiles, which are no nodes, and the rows read back as they were written", () => {
  const { tree, board } = plain();
  expect(board.rows()).toEqual(TILES.map);
  expect(tree.tiles.at({ x: 0, y: 0 })).toEqual(["grass", "rock"]);
  expect(tree.tiles.at({ x: 0, y: 1 })).toEqual(["sand", "gem"]);
  expect(tree.root.getChildren()).toHaveLength(2);
  expect([0, 1, -1].map((x) => tree.tiles.isSolid({ x, y: 0 }))).toEqual([true, false, false]);
  expect(tree.tiles.cellsOf("gem")).toEqual([
    { x: 2, y: 0 },
    { x: 0, y: 1 },
  ]);
  expect([tree.tiles.count("sand"), tree.tiles.dataOf("sand")]).toEqual([3, { cost: 2 }]);
});

test("layers may come as rows of their own, with thousands of kinds", () => {
  const tiles = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`t${n}`, { layer: "low" }]));
  const layers = { high: { z: 1, rows: [". t2999"] }, low: { rows: ["t7*3", "t300 . t1"] } };
  const { tree, board } = parseGame({ version: 1, tiles, layers });
  expect([board.width, board.height]).toEqual([3, 2]);
  expect(tree.tiles.at({ x: 1, y: 0 })).toEqual(["t7", "t2999"]);
  expect(tree.tiles.layer("low").getCell({ x: 1, y: 1 })).toBeNull();
});

test("a range of glyphs names its tiles by $glyph", () => {
  const tiles = { n1: { layer: "top" }, n2: { layer: "top" } };
  const { tree, board } = parseGame({ version: 1, tiles, legend: { "1-2": { tile: "n$glyph" } }, map: ["21"] });
  expect([tree.tiles.at({ x: 0, y: 0 }), board.rows()]).toEqual([["n2"], ["21"]]);
});

test("a user's component may still be called tile", () => {
  const source = `export const Tile = defineComponent("tile", { value: int() }); export class Main extends Script() {}`;
  const { game } = scripted(source, { legend: { ".": { name: "two", tile: { value: 2 } } }, map: ["."] });
  expect(game.toJSON().entities[1].tile).toEqual({ value: 2 });
});

describe("mistakes", () => {
  test.each([
    [{ legend: { ...TILES.legend, x: { tile: "rok" } } }, /unknown kind of tile "rok"; did you mean "rock"/],
    [{ legend: { ...TILES.legend, x: { tile: ["rock", "gem"] } } }, /share a layer/],
    [{ nodes: [{ tile: "rock" }] }, /only a glyph of the "legend"/],
    [{ layers: { ground: { fill: "gras" } } }, /did you mean "grass"/],
    [{ layers: { ground: { rows: ["sand*5"] } } }, /longer than the map's 4 cells/],
    [{ layers: { ground: { rows: ["", "", ""] } } }, /3 rows, and the map only 2/],
    [{ map: undefined, layers: { ground: { rows: ["sand*99999999999"] } } }, /limit of 1,000 cells/],
    [{ layers: Object.fromEntries(Array.from({ length: 256 }, (_, n) => [`l${n}`, {}])) }, /limit of 255 layers/],
  ])("%#", (keys, message) => expect(mistakesOf(keys)[0]).toMatch(message));

  test("any row of a layer is read or refused", () => {
    const row = fc.array(fc.constantFrom("sand", ".", "*", " ", "2", "0", "-1", "\t", "é")).map((all) => all.join(""));
    const outcomes = new Set();
    for (const text of fc.sample(row, { seed: 3, numRuns: 80 }))
      try {
        outcomes.add(plain({ layers: { ground: { rows: [text] } } }).status);
      } catch (error) {
        outcomes.add(error.name);
      }
    expect([...outcomes].sort()).toEqual(["GridotError", "playing"]);
  });

  test("tiles change only inside a tick", () => {
    expect(() => plain().tree.tiles.place({ x: 0, y: 0 }, "gem")).toThrow(/only inside a tick/);
  });
});

const DIGGER = `export class Main extends Script() {
  _ready() { this.tree.resizeBoard(6, 3); this.tree.tiles.place({ x: 5, y: 2 }, "rock"); }
  _input({ action }) {
    const { tree } = this;
    const at = { x: tree.randomInt(6), y: tree.randomInt(3) };
    if (action === "left") tree.tiles.place(at, "rock");
    if (action === "right") tree.tiles.layer("ground").setCell(at, "rock");
    if (action === "up") for (const each of tree.tiles.cellsOf("rock").slice(0, 2)) tree.tiles.remove(each, "rock");
    if (action === "down") tree.tiles.layer("things").fill(tree.tiles.count("gem") > 3 ? null : "gem");
  } }`;

test("a script gives the board its size as the level begins, and only then", () => {
  const { game } = scripted(DIGGER, TILES);
  expect(game.board.rows()).toEqual(["#,*...", "%&@...", ".....#"]);
  expect(game.tree.tiles.at({ x: 4, y: 2 })).toEqual(["grass"]);
  expect(game.tree.tiles.isSolid({ x: 0, y: 0 })).toBe(true);
  const sized = (hook, size) =>
    scripted(`export class Main extends Script() { ${hook}() { this.tree.resizeBoard(${size}); } }`, TILES).game;
  expect(() => sized("_input", "9, 9").step("left")).toThrow(/only as a level begins/);
  expect(() => sized("_ready", "2, 2")).toThrow(/would lie off a board of 2 × 2/);
  expect(() => sized("_ready", "1001, 5")).toThrow(/limit/);
});

test("undo, clones and saves keep tiles, their sets and what is solid", () => {
  const opened = scripted(DIGGER, TILES);
  const see = ({ tree, board }) => {
    const cells = Array.from({ length: 18 }, (_, n) => ({ x: n % 6, y: Math.floor(n / 6) }));
    const rocks = cells.filter((cell) => tree.tiles.has(cell, "rock"));
    expect([tree.tiles.cellsOf("rock"), cells.filter((cell) => tree.tiles.isSolid(cell))]).toEqual([rocks, rocks]);
    return [board.rows(), cells.map((cell) => tree.tiles.at(cell))];
  };
  const lines = fc.array(fc.constantFrom("left", "right", "up", "down"), { minLength: 2, maxLength: 16 });
  fc.assert(
    fc.property(lines, (played) => expectKept(opened, played, see)),
    { seed: 5, numRuns: 8 },
  );
});
