import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { checkLevel } from "../../src/check/level/level.ts";
import { sceneOf } from "../rules/rewrite/board.ts";
import { filesOf } from "../scripting/scripted.ts";
import { check, stones } from "./project.ts";

const like = (text) => expect.stringContaining(text);
const IMPORTS = 'import { defineSystem, Health, float, Script } from "gridot";\n';
const room = (more) => stones(["....", ".*A.", "...."], ["....", "....", "A..."], more);

const withNode = (body, top = "", more = {}) => ({
  "game.json": room({ nodes: [{ name: "rules", script: "rules.ts" }], ...more }),
  "rules.ts": `${IMPORTS}${top}\nexport class Rules extends Script({ count: float() }) {\n${body}\n}`,
});
const eachTick = (line, top) => withNode(`_process() {\n${line} // here\n}`, top);
const withSystem = (once, value) => ({
  "game.json": room({ scripts: ["rules.ts"], systems: ["...", "own"], legend: { "*": { health: {} } } }),
  "rules.ts": `${IMPORTS}export const own = defineSystem("own", (tree) => {
    ${once}
    return () => {
      tree.getNode("hero").get(Health).current = ${value}; // here
    };
  });`,
});

test.each([
  ["a module's variable", eachTick("this.count = ++calls;", "let calls = 0;"), "a second time"],
  ["a static field", withNode("static made = 0;\n_ready() {\nthis.count = ++Rules.made; // here\n}"), "a second time"],
  [
    "a flag that only prints",
    eachTick('if (!seen) this.tree.print("hi"); seen = true;', "let seen = false;"),
    "a second time",
  ],
  [
    "a module's variable that _ready resets",
    withNode("_ready() { calls = 0; }\n_process() {\nthis.count = ++calls; // here\n}", "let calls = 0;"),
    "after undo",
  ],
  [
    "a step that a list decides",
    eachTick('ways.push(ways.shift()); this.getNode("/hero").move(ways[0]);', 'const ways = ["up", "down", "left"];'),
    "outside the world",
  ],
  ["a system's closure", withSystem("let n = 0;", "++n"), "after undo"],
  [
    "a value that a system reads once",
    withSystem("const began = tree.tick;", "tree.tick - began"),
    "after saving and loading",
  ],
  ["chance under another name", eachTick("this.count = random();", "const { random } = Math;"), "outside the world"],
  ["Math.random", eachTick("this.count = Math.random();"), "Math.random is not seeded"],
  ["Math.random in a rare branch", eachTick("if (this.count > 1) this.count = Math.random();"), "is not seeded"],
  ["Date.now", eachTick("this.count = Date.now();"), "Date.now reads the clock"],
  ["new Date", eachTick("this.count = +new Date();"), "Date reads the clock"],
  ["a part of new Date", eachTick("this.count = new Date().getSeconds();"), "Date reads the clock"],
  ["performance.now", eachTick("this.count = performance.now();"), "reads the clock"],
  ["setTimeout", eachTick("setTimeout(() => this.count++, 0);"), "use startTimer"],
  ["an undeclared field", eachTick("this.other = 1;"), "not a declared field"],
  ["a syntax error", eachTick("this.count = = 1;"), "Unexpected"],
])("%s is found at its line", (_, files, message) =>
  expect(check(files)).toMatchObject([{ file: "rules.ts", message: like(message), source: like("// here") }]),
);

test("chance and the clock hide no other mistake", () => {
  const lines = ["this.count = Math.random();", "this.count += Date.now();", "this.tree.print(String(++calls));"];
  const found = check(withNode(`_process() {\n${lines.join("\n")}\n}`, "let calls = 0;"));
  expect(found.map(({ source }) => source)).toEqual(lines);
});

test("a crash comes with the shortest input", () => {
  const body = '_input({ action }) {\nif (action === "up" && ++this.count === 2) this.getNode("nobody");\n}';
  expect(check(withNode(body))).toMatchObject([{ message: like("nobody"), detail: "thrown after the input up, up" }]);
});

test("a hook that no system calls is found", () =>
  expect(check(withNode("_process() {}", "", { systems: ["input", "push"] }))).toMatchObject([
    { message: like('add "scripts" to "systems"') },
  ]));

test("seeded chance, timers, a cache and mere words are no mistakes", () => {
  const top =
    "const squares = new Map(); // not Math.random()\nconst epoch = new Date(0).getTime() + Date.UTC(2000, 0);";
  const body = `_ready() { this.startTimer(3, "roll", { repeat: true }); }
    roll() {
      const n = this.tree.randomInt(9);
      if (!squares.has(n)) squares.set(n, n * n);
      this.count += squares.get(n) + epoch;
      this.tree.print("Date.now() " + this.count + (n instanceof Date));
    }`;
  expect(check(withNode(body, top))).toEqual([]);
});

test("an endless loop is found at its line", () =>
  expect(check(eachTick("while (this.count === 0) this.board.cells();"))).toMatchObject([
    { message: like("does not end"), source: like("// here") },
  ]));

test("a long solution is played to its end only once", () => {
  let ticks = 0;
  const findings = checkLevel(loadGame("snake").scene, { beforeTick: () => ticks++ });
  expect(findings).toEqual([]);
  expect(ticks).toBeLessThan(50_000);
});

test("random play answers dialogs, and finds what lies behind them", () => {
  const files = filesOf(`export class Main extends Script() {
    async _ready() { if ((await this.tree.say("Which?", { choices: ["a", "b"] })) !== "")\n null.x; } }`);
  expect(check(files)).toMatchObject([{ file: "main.ts", line: 4, detail: expect.stringContaining("answer") }]);
});

test("rules that loop only after a move are found, with the way there", () => {
  const rules = ["late [ player x ] [ a ] -> [ player x ] [ b ]", "+ late [ b ] -> [ a ]"];
  const found = { message: expect.stringContaining("loops for ever"), detail: "thrown after the input right, right" };
  expect(check({ "game.json": sceneOf(rules, "@.x#A") })).toMatchObject([found, found]);
});

test("a rule that restarts after its repeats is no state outside the world", () => {
  const rules = ["[ b ] -> restart", "[ > player | a ] -> [ player | b ] again"];
  const scene = sceneOf(rules, "@A", { systems: ["scripts", "rewrite"], nodes: [{ script: "idle.ts" }] });
  const idle = 'import { Script } from "gridot"; export class Idle extends Script() {}';
  expect(check({ "game.json": scene, "idle.ts": idle })).toEqual([]);
});
