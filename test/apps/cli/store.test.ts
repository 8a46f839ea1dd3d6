import { readFileSync, writeFileSync } from "node:fs";
import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { SolutionWriter } from "../../../src/platform/node/solution-writer.ts";
import { readOriginal, textOf } from "../../../src/scene/edit/content.ts";
import { withValue } from "../../../src/scene/edit/data.ts";
import { folderWith, gridot } from "../../support.ts";
import { editing } from "../studio/editing.ts";

const ROOM = "######\n#@$ .#\n#    #\n######\n";
const PUZZLE = (levels) =>
  `OBJECTS\n\nBackground\nblack\n\nPlayer\nred\n\nFlag\ngreen\n\nLEGEND\n. = Background\nP = Player\nF = Flag\n
COLLISIONLAYERS\nBackground\nFlag\nPlayer\n\nRULES\n[ action Player Flag ] -> win\n\nWINCONDITIONS\n\nLEVELS\n\n${levels}`;
const read = (file) => readFileSync(file, "utf8");

/** Stores the given answers, without a search. Returns the messages. */
function store(game, answers, meanwhile = () => {}) {
  const messages = [];
  const writer = new SolutionWriter((problems) => messages.push(...problems.map(({ message }) => message)));
  writer.open(game);
  meanwhile();
  for (const [index, answer] of answers.entries())
    writer.add({ job: { file: game, level: index + 1 }, status: "solved", ...answer });
  writer.write();
  return messages.join("\n");
}

test("solve --store writes into inline levels and listed files, and changes nothing else", () => {
  const game = (solution) =>
    `\ufeff// Mine\r\n{\r\n  "version": 1,\r\n  "extends": "sokoban",\r\n  "levels": [\r\n    { "message": "Hi" },\r\n    { "map": ["@$."]${solution} }, // easy\r\n    "one.json",\r\n    "two.xsb"\r\n  ]\r\n}\r\n`;
  const file = folderWith({
    "game.json": game(""),
    "one.json": '{ "version": 1, "map": [".$@"], "solution": "r" }',
    "two.xsb": `; A\n${ROOM}\n; B\n${ROOM}Solution:\nRR\n`,
  });
  const { status, stdout } = gridot(["solve", file("game.json"), "--store", "--optimal", "--jobs", "1"]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/two\.xsb: stored 1 solution, kept 1/)]);
  expect(["game.json", "one.json", "two.xsb"].map((name) => read(file(name)))).toEqual([
    game(', "solution": "R"'),
    '{ "version": 1, "map": [".$@"], "solution": "L" }',
    `; A\n${ROOM}Solution:\nRR\n\n; B\n${ROOM}Solution:\nRR\n`,
  ]);
});

test.each([
  ["duRR", "RR", "RR"],
  ["RR", "duRR", "RR"],
  ["2R", "rr", "2R"],
  ["R", "duRR", "duRR"],
])("with %s stored and %s found, %s remains", (stored, moves, expected) => {
  const file = folderWith({ "a.sok": `${ROOM}Solution:\n${stored}\n` })("a.sok");
  expect([store(file, [{ moves }]), read(file)]).toEqual(["", `${ROOM}Solution:\n${expected}\n`]);
});

test.each(["\n", "\r\n"])("a PuzzleScript file keeps solutions in comments (%j)", (newline) => {
  const text = (a, b) =>
    PUZZLE(`..\nPF (note) ${a}\n(solution: mine)\n\nmessage Hi\nP.F${b}`).replaceAll("\n", newline);
  const file = folderWith({ "game.txt": text("", "") })("game.txt");
  expect(store(file, [{ inputs: ["right", "action"] }, { moves: "rr" }])).toBe("");
  expect(read(file)).toBe(text("\n(gridot solution: right, action)", "\n(gridot solution: rr)"));
  expect([1, 2].map((level) => loadGame(file, { level }).scene.data.solution)).toEqual([["right", "action"], "rr"]);
  store(file, [{ inputs: ["up", "down", "right", "action"] }, { inputs: ["right", "right", "action"] }]);
  expect(read(file)).toBe(text("\n(gridot solution: right, action)", "\n(gridot solution: right, right, action)"));
});

test("the editor's changes to a PuzzleScript level take its solution along", () => {
  const original = readOriginal("game.txt", PUZZLE("PF\n( Gridot solution: 2(r) )\n\nFP\n"));
  const [first, second] = original.data.levels;
  const written = (path, value) => textOf({ original, data: withValue(original.data, ["levels", ...path], value) });
  expect(first.solution).toBe("2(r)");
  expect(written([], [second, first])).toBe(PUZZLE("FP\n\nPF\n( Gridot solution: 2(r) )\n"));
  expect(written([], [second])).toBe(PUZZLE("FP\n"));
  expect(written([0, "solution"], undefined)).toBe(PUZZLE("PF\n\nFP\n"));
  expect(written([0, "map"], ["PF", ".."])).toBe(PUZZLE("PF\n..\n( Gridot solution: 2(r) )\n\nFP\n"));
});

test("the editor stores a PuzzleScript level's solution, and removes one that a drawing breaks", async () => {
  const { editor, path, save } = await editing({ "game.txt": PUZZLE("PF\n") });
  const solution = ["right", "action"];
  expect(editor.canHold(solution)).toBe(true);
  editor.draw((drawing) => ({ ...drawing, solution }));
  await save();
  expect(read(path("game.txt"))).toBe(PUZZLE("PF\n(gridot solution: right, action)\n"));
  editor.draw((drawing) => ({ ...drawing, map: ["FP"] }));
  await save();
  expect(read(path("game.txt"))).toBe(PUZZLE("FP\n"));
});

test("a file that changed meanwhile is left alone", () => {
  const file = folderWith({ "a.xsb": ROOM })("a.xsb");
  expect(store(file, [{ moves: "RR" }], () => writeFileSync(file, `; new\n${ROOM}`))).toMatch(/changed while/);
  expect(read(file)).toBe(`; new\n${ROOM}`);
});

test.each([
  [
    "a.slc",
    `<SokobanLevels><LevelCollection><Level>${ROOM.replace(/.+/g, "<L>$&</L>")}</Level></LevelCollection></SokobanLevels>`,
    { moves: "RR" },
    /cannot hold a solution/,
  ],
  ["a.xsb", ROOM, { inputs: ["wait"] }, /four directions/],
  ["node_modules/game/a.xsb", ROOM, { moves: "RR" }, /installed package/],
  ["a.json", '{ "version": 1, "extends": "sokoban" }', { moves: "r" }, /inherited/],
])("%s is refused, and stays as it was", (name, text, answer, message) => {
  const file = folderWith({ [name]: text })(name);
  expect(store(file, [answer])).toMatch(message);
  expect(read(file)).toBe(text);
});
