import { expect, test } from "vitest";
import { warningsOf } from "../../src/scene/warnings.ts";
import { gridot } from "../../src/testing/vitest.ts";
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

test.each([
  ["a method", "down() { return this.down() + 1; }"],
  ["an async method", "async down() { await this.down(); }"],
  ["an arrow function", "down() { const again = (n) => again(n + 1) + 1; again(0); }"],
  ["a method that catches it", "down() { try { this.down(); } catch { this.down(); } }"],
  ["a method that goes on in finally", "down() { try { this.down(); } finally { this.down(); } }"],
  ["a method that branches", "down(n = 100) { return n < 2 ? 1 : this.down(n - 1) + this.down(n - 2); }"],
  ["a method whose caller catches it", "down() { try { this.on(); } catch ({ message }) {} } on() { this.on(); }"],
])("endless recursion in %s ends the tick at its line, and the game goes on", (_, down) => {
  lower({ loopRounds: 1_000_000 });
  const game = withMembers(`_input() { this.bag.push(1); this.down(); }\n${down}`);
  expect(problemsOf(() => game.step("left"))).toMatchObject([
    { line: 3, message: expect.stringMatching(/recursion does not end.*limit/) },
  ]);
  expect([game.step(), game.tick, game.getNode("main").bag.length]).toEqual([true, 1, 0]);
});

test("nodes that spawn each other for ever are an error in their script", () => {
  const game = () => withMembers('_ready() { this.tree.spawn("seed"); }', { prefabs: { seed: { script: "Main" } } });
  expect(problemsOf(game)).toMatchObject([{ line: 2, message: expect.stringMatching("recursion does not end") }]);
});

test("other errors are caught as in JavaScript", () => {
  const game = withMembers(`_ready() {
    const say = (text) => this.tree.print(text);
    out: try { try { throw new RangeError("a"); } catch ({ message }) { say(message); throw 1; } finally { say("b"); } }
    catch { say("c"); break out; } finally { say("d"); }
  }`);
  expect(game.log).toEqual([..."abcd"]);
});

test("the plugin guards a test's classes and systems, and leaves the test's own code alone", () => {
  const guards = (code) => gridot().transform(`import { Script } from "gridot"; ${code}`, "/a.test.ts")?.code;
  expect(guards("export class A extends Script() { f() { for (;;); } }")).toContain("$loop.round");
  expect(guards('defineSystem("s", () => function f() { f(); });')).toContain("$loop.call");
  expect(guards("export class A extends Script() {} for (;;) test();")).toBeUndefined();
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
