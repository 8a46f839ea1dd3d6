import { defineSystem, loadGame } from "gridot";
import { expect, test } from "vitest";
import { checkLevel } from "../../src/check/level/level.ts";
import { parseMoves } from "../../src/formats/moves.ts";
import { sceneOf } from "../rules/rewrite/board.ts";
import { filesOf, lower } from "../scripting/scripted.ts";
import { check, stones } from "./project.ts";

const like = (text) => expect.stringContaining(text);
const IMPORTS = 'import { cache, defineSystem, Health, float, Script } from "gridot";\n';
const KEPT = "const kept = cache({ calls: 0 });";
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
  ["a module's variable", eachTick("this.count = ++calls;", "let calls = 0;"), "cannot change during play"],
  ["a cache that counts", eachTick("this.count = ++kept.calls;", KEPT), "a second time"],
  ["a cache that only prints", eachTick('if (!kept.calls++) this.tree.print("hi");', KEPT), "a second time"],
  [
    "a cache that _ready resets",
    withNode("_ready() { kept.calls = 0; }\n_process() {\nthis.count = ++kept.calls; // here\n}", KEPT),
    "after undo",
  ],
  [
    "a step that a cache decides",
    eachTick('this.getNode("/hero").move(["up", "down", "left"][kept.calls++ % 3]);', KEPT),
    "may be changing a result",
  ],
  ["a system's cache", withSystem(KEPT, "++kept.calls"), "after undo"],
  [
    "a value that a system reads once",
    withSystem("const began = tree.tick;", "tree.tick - began"),
    "after saving and loading",
  ],
  ["the clock in a rare branch", eachTick("if (this.count > 1) this.count = Date.now();"), "reads the clock"],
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
    "const squares = cache(new Map()); // not Date.now()\nconst epoch = new Date(0).getTime() + Date.UTC(2000, 0);";
  const body = `_ready() { this.startTimer(3, "roll", { repeat: true }); }
    roll() {
      const n = Math.floor(9 * Math.random());
      if (!squares.has(n)) squares.set(n, n * n);
      this.count += squares.get(n) + epoch;
      this.tree.print("Date.now() " + this.count + (n instanceof Date));
    }`;
  expect(check(withNode(body, top))).toEqual([]);
});

test("an endless loop is found at its line", () => {
  lower({ loopRounds: 20_000 });
  expect(check(eachTick("while (this.count === 0);"))).toMatchObject([
    { message: like("does not end"), source: like("// here") },
  ]);
});

test("a long solution is played to its end only once", () => {
  let ticks = 0;
  const { scene } = loadGame("snake");
  const counting = defineSystem("count", () => () => ticks++);
  const findings = checkLevel(Object.create(scene, { systems: { value: [counting, ...scene.systems] } }));
  expect(findings).toEqual([]);
  expect(ticks).toBeLessThan(parseMoves(scene.data.solution).length + 50_000);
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
