import { join } from "node:path";
import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { checkFiles } from "../../src/platform/node/check/check.ts";
import { findTargets } from "../../src/platform/node/check/targets.ts";
import { SAMPLE } from "../formats/puzzlescript/sample.ts";
import { check, messages, project, stones } from "./project.ts";

const like = (text) => expect.stringContaining(text);

test("the shipped scenes and levels have no mistake", () => {
  const { findings, levels } = checkFiles(findTargets(["scenes", "levels"]).files);
  expect(findings).toEqual([]);
  expect(levels).toBeGreaterThan(20);
});

test("what PuzzleScript only warns of is a note", () => {
  const { findings, notes } = checkFiles(findTargets([project({ "game.txt": SAMPLE.replace("..l", "..") })]).files);
  expect(findings).toEqual([]);
  expect(notes).toMatchObject([{ message: like("repeats its last glyph"), column: 1 }]);
});

test("every level is checked, and a mistake that they share is told once", () => {
  const level = (map) => ({ map, target: ["...A"] });
  const found = check({
    "game.json": {
      version: 1,
      extends: "stones",
      titel: "Mine",
      levels: [level(["*A.?"]), "gone.txt", level(["*AA."]), "two.txt"],
    },
    "two.txt": "4 1\n*A.#\n-\n...A\n",
  });
  expect(found).toMatchObject([
    { file: "game.json", message: like('"titel"') },
    { file: "game.json", message: like('unknown glyph "?"') },
    { file: "game.json", message: like('cannot use "gone.txt"') },
    { file: "game.json", message: like("2 stones and the target 1") },
    { file: "two.txt", message: like("inside a solid wall"), line: 4, column: 4 },
  ]);
});

test("each level of a collection has its own mistakes", () => {
  const levels = ["#@$. #", "#@$$.#", "#@@$.#", "#@$#.#"].map((row) => `######\n${row}\n######`);
  const lines = check({ "set.xsb": levels.join("\n\n") }).map(({ line }) => line);
  expect([...new Set(lines.map((line) => Math.ceil(line / 4)))]).toEqual([2, 3, 4]);
});

test("a misshapen value and a broken script hide no mistake in the map", () => {
  const level = stones(["*A.?", "...", "...."], ["...A", "....", "...."], { clock: "fast", scripts: ["broken.ts"] });
  expect(messages({ "level.json": level, "broken.ts": "export const = 1;" })).toEqual([
    like("Expected"),
    like('unknown glyph "?"'),
    like("this row has 3 cells"),
    like('"clock" must be'),
  ]);
});

test("unknown components, signals and methods come in one run", () => {
  const connections = [
    { signal: "pushd", method: "free" },
    { signal: "pushed", method: "fre" },
  ];
  const level = stones(["*A.."], ["...A"], { legend: { "*": { helth: {}, connections } } });
  expect(messages({ "level.json": level })).toEqual([like('"health"'), like('"pushed"'), like('"free"')]);
});

const PARTS = {
  "base.json": {
    version: 1,
    extends: "stones",
    levels: null,
    looks: { bell: {} },
    legend: { "!": { instance: "./bell.json" } },
    nodes: [{ name: "marker", position: { x: 1, y: 0 } }],
    connections: [{ signal: "teleported", from: "hero", to: "marker", method: "free" }],
  },
  "bell.json": { version: 1, nodes: [{ name: "bell", look: "bell" }] },
};

test("bases and prefabs need no map, whether or not a level uses them", () => {
  expect(check(PARTS)).toEqual([]);
  expect(check({ "bell.json": PARTS["bell.json"] })).toEqual([]);
  expect(check({ ...PARTS, "level.json": stones(["*A.!"], ["..A."], { extends: "./base.json" }) })).toEqual([]);
  expect(messages({ "bell.json": { version: 1, nodes: [{ wal: {} }] } })).toEqual([like('"wall"')]);
});

test("a listed level is checked under its game's rules alone", () => {
  const game = { version: 1, extends: "stones", legend: { "!": {} }, levels: ["levels/one.json"] };
  expect(check({ "game.json": game, "levels/one.json": { version: 1, map: ["*A.!"], target: ["..A."] } })).toEqual([]);
});

test("a folder's other files are passed over, and its broken levels are not", () => {
  const folder = project({
    "package.json": { name: "mine", version: "1.0.0", scripts: {} },
    "tsconfig.json": { extends: "./other.json", compilerOptions: { target: "ES2022" } },
    "data.json": { version: 3, rows: [] },
    "saved.json": loadGame("stones").save(),
    "notes.txt": "### Plans\n\n* more levels\n",
    "sizes.txt": "7 3\n9 4\n",
    "node_modules/x/level.json": stones(["?"], ["?"]),
    "cut.json": '{ "version": 1, "extends": "stones", "map": [',
    "deep/BOARD.TXT": "\ufeffTitle\r\n4 1\r\n*A..\r\n",
    "deep/set.txt": "; 1\n#####\n#@$.#\n#####\n",
    "empty.xsb": "",
  });
  const names = ["cut.json", "deep/BOARD.TXT", "deep/set.txt", "empty.xsb"];
  expect(findTargets([folder]).files).toEqual(names.map((name) => join(folder, name)));
});

test("art is not faulted for what its game brings", () =>
  expect(checkFiles(findTargets(["scenes/art"]).files).findings).toEqual([]));
