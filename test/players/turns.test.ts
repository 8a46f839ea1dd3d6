import { loadGame, parseGame } from "gridot";
import { expect, test } from "vitest";
import { checkLevel } from "../../src/check/level/level.ts";
import { folderWith, gridot, problemsOf } from "../support.ts";
import { gameWith, lines, marks } from "./games.ts";

const GO = { input: { go: [] } };
const messageOf = (action) => problemsOf(action)[0].message;

test("turns and the winner are undone, restarted and saved", () => {
  const path = lines();
  const game = loadGame(path);
  game.input(marks("00 01 10 11 22 21"));
  expect(game.toJSON()).toMatchObject({ status: "won", player: "o", winner: "o" });
  const saved = loadGame(folderWith({ "a.save": game.save() })("a.save"), { scene: path });
  expect([saved.winner, saved.hash]).toEqual(["o", game.hash]);
  saved.undo();
  expect([saved.status, saved.player, saved.winner]).toEqual(["playing", "o", null]);
  saved.restart();
  expect(saved.player).toBe("x");
});

test("a game for one has no player, and says what endTurn needs", () => {
  expect(Object.keys(loadGame("stones").toJSON())).not.toContain("player");
  const game = gameWith({ ...GO, players: undefined }, "", "_input() { this.tree.endTurn(); }");
  expect(messageOf(() => game.step("go"))).toContain('add them to the scene, as in "players"');
});

test.each([
  ["tree.endTurn(); tree.win();", ["won", "x"]],
  ["tree.endTurn(); tree.lose();", ["won", "o"]],
  ['tree.win("o"); tree.win("x"); tree.draw();', ["won", "o"]],
  ['tree.draw(); tree.win("x");', ["draw", null]],
])("%s", (code, expected) => {
  const game = gameWith(GO, "", `_input() { const { tree } = this; ${code} }`);
  game.step("go");
  expect([game.status, game.winner]).toEqual(expected);
});

test("three players take turns in order, unless a script names the next", () => {
  const scene = { players: ["a", "b", "c"], input: { go: [], again: [], quit: [] } };
  const body = `_input({ action }) {
    if (action === "quit") this.tree.lose();
    this.tree.endTurn(action === "again" ? this.tree.player : undefined);
  }`;
  const game = gameWith(scene, "", body);
  expect(["go", "again", "go", "go"].map((action) => game.step(action) && game.player)).toEqual(["b", "b", "c", "a"]);
  expect(messageOf(() => game.step("quit"))).toContain("call win(player) or draw()");
});

test("a mistake in the players is named", () => {
  expect(messageOf(() => parseGame({ version: 1, players: ["x"] }))).toContain("two players or more");
  expect(messageOf(() => parseGame({ version: 1, players: ["x", "x"] }))).toContain('already a player named "x"');
  const game = gameWith(GO, "", '_input() { this.tree.win("X"); }');
  expect(problemsOf(() => game.step("go"))).toMatchObject([
    { line: 3, message: 'unknown player "X"; did you mean "x"?' },
  ]);
});

test("run tells whose turn it is, and tests the winner", () => {
  const run = (cells, ...flags) => gridot(["run", lines(), "--input", "-", ...flags], { input: marks(cells) });
  expect(run("00").stdout).toContain("o to move, tick 1");
  expect(run("00 10 20 11 01 21 12 02 22", "--expect", "draw").status).toBe(0);
  const { status, stderr } = run("00 01 10 11 22 21", "--winner", "x");
  expect([status, stderr]).toEqual([1, expect.stringContaining("expected won by x, but the game is won by o")]);
});

test("legalActions tries only what a script lists, and drops what is refused", () => {
  const game = loadGame(lines({ more: '_legalActions() { return ["mark 0|0", "mark 2|1", "mark 2|1"]; }' }));
  expect(game.legalActions()).toEqual(["mark 0|0", "mark 2|1"]);
  game.step("mark 0|0");
  expect(game.legalActions()).toEqual(["mark 2|1"]);
});

test.each([
  ['return ["jump"];', '_legalActions lists "jump": unknown action "jump"'],
  ["return 3;", "must return an array"],
  ["this.tree.endTurn(); return [];", "changes only inside a tick"],
])("a list that says %s is an error with its line", (code, message) => {
  const game = gameWith(GO, "", `_legalActions() { ${code} }`);
  expect(problemsOf(() => game.legalActions())).toMatchObject([{ line: 3, message: expect.stringContaining(message) }]);
});

test.each([
  ["an action that the list leaves out", "this.n = 1 + (action === 'b'); this.tree.win();", '["a"]', 'leaves out "b"'],
  [
    "a player without an action",
    "if (this.n) this.tree.refuse('no'); this.n = 1; this.tree.endTurn();",
    '["a"]',
    '"o" has no legal action (after the input a)',
  ],
  ["a turn that never passes", "this.n++;", '["a"]', "the turn never passes"],
])("check finds %s", (_, code, list, message) => {
  const game = gameWith(
    { input: { a: [], b: [] } },
    "n: int()",
    `_input({ action }) { ${code} }\n_legalActions() { return ${list}; }`,
  );
  expect(checkLevel(game.scene).map((finding) => finding.message)).toEqual([expect.stringContaining(message)]);
});
