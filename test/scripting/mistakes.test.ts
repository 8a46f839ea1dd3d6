import { expect, test } from "vitest";
import { warningsOf } from "../../src/scene/warnings.ts";
import { problemsOf } from "../support.ts";
import { lower, scripted, withMembers } from "./scripted.ts";

test.each([
  ["while", "\nwhile (true);"],
  ["do", "\ndo {} while (true);"],
  ["a labelled for", "\nagain: for (;;) continue again;"],
  ["for-of over a growing array", "const all = [0];\nfor (const each of all) all.push(each);"],
  ["a loop round short ones", "\nfor (;;) {\nfor (let i = 0; i < 50; i++); }"],
  ["a loop inside a short one", "for (let i = 0; i < 50; i++) {\nfor (;;); }"],
  ["a loop that catches all", "\nfor (;;) try {\nfor (const each of [1]); } catch {}"],
  ["a loop that never has to wait", "\nfor (;;) await this.atOnce();"],
])("an endless %s ends the tick at its line, and the game goes on", (_, loop) => {
  lower({ loopRounds: 20_000 });
  const game = withMembers(`async _input() { this.bag.push(1); ${loop} } async atOnce() {}`);
  expect(problemsOf(() => game.step("left"))).toMatchObject([
    { line: 3, message: expect.stringMatching(/does not end.*limit/) },
  ]);
  expect([game.step(), game.tick, game.getNode("main").bag.length]).toEqual([true, 1, 0]);
});

test("a call that visits many cells counts as that many rounds", () => {
  lower({ loopRounds: 1000 });
  expect(() => withMembers("_ready() { for (let i = 0; i < 500; i++) this.board.cells(); }")).toThrow("does not end");
});

test("each tick has a budget of its own, and so has loading", () => {
  lower({ loopRounds: 1000 });
  expect(withMembers("_process() { for (let i = 0; i < 900; i++); }").wait(5)).toBe(true);
  expect(() => scripted("\nfor (;;);")).toThrow(/main\.ts:3.*does not end/);
});

test.each([
  ["_redy", '"_ready"'],
  ["ready", '"_ready"'],
  ["_Process", '"_process"'],
  ["_physics_process", '"_process"'],
  ["_physicsProcess", '"_process"'],
  ["_enter_tree", '"_enterTree"'],
  ["_unhandled_input", '"_input"'],
  ["async _reddy", '"_ready"'],
])("%s gets a warning at its line", (method, advice) =>
  expect(warningsOf(withMembers(`\n${method}() {}`).scene)).toMatchObject([
    { line: 3, message: expect.stringContaining(advice) },
  ]),
);

test("a method that something calls gets none", () => {
  const connections = [{ signal: "rang", from: "main", to: "main", method: "process" }];
  const game = withMembers("_ready() { this._read(); } _read() {} process() {} _helper() {}", { connections });
  expect(warningsOf(game.scene)).toEqual([]);
});

test.each(["null", "undefined", "3", "{ x: 1 }", "[1, 0]"])("position = %s says what a position is", (value) =>
  expect(() => withMembers(`_ready() { this.position = ${value}; }`)).toThrow(/main\.ts:2.*a position is a cell/),
);
