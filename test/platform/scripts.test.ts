import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { folderWith, problemsOf } from "../support.ts";

const scene = {
  version: 1,
  extends: "stones",
  map: ["*A.."],
  target: ["...A"],
  nodes: [{ name: "n", script: "./rules.ts" }],
};
const withScript = (code, more = {}) =>
  folderWith({ "game.json": scene, "rules.ts": `import { int, Script } from "gridot";\n${code}`, ...more });
const COUNTER = "export class Rules extends Script({ n: int() }) { _process(): void { this.n++; } }";

test("a subclass's field initialiser reaches the world", () => {
  const file = withScript(
    "class Base extends Script({ mana: int(50) }) {}\nexport default class extends Base { override mana = 150; }",
  );
  expect(loadGame(file("game.json")).toJSON().entities[0].fields).toEqual({ mana: 150 });
});

test.each([
  ["a syntax error", "export class Rules extends Script() {\n  oops(: {\n}", 3, /Expected/],
  ["a throw while loading", "\nthrow new Error('boom');", 3, /boom/],
  ["a throw in a tick", "export class Rules extends Script() {\n_process() {\n  null.x;\n} }", 4, /null/],
  [
    "a misuse of the engine",
    "export class Rules extends Script() {\n_process() {\n\n this.getNode('x'); } }",
    5,
    /no node/,
  ],
  ["an undeclared field", "export class Rules extends Script() {\n  secret = 1; }", 3, /"secret" is not a declared/],
  [
    "a private field",
    "export class Rules extends Script() {\n\n  #secret = 1; _process() { this.#secret++; } }",
    4,
    /#secret/,
  ],
  [
    "an import that does not exist",
    'import { Scirpt } from "gridot";\nexport class Rules extends Scirpt() {}',
    3,
    /"Script"/,
  ],
  ["an import that only programs have", 'import { loadGame } from "gridot";\n\nloadGame("stones");', 4, /is for tests/],
  [
    "a Node module",
    "import fs from 'node:fs';\nexport class Rules extends Script() { _ready() { fs; } }",
    2,
    /node:fs/,
  ],
])("%s is reported at the user's own line", (_, code, line, message) => {
  const file = withScript(code);
  expect(problemsOf(() => loadGame(file("game.json")).step())).toMatchObject([
    { file: file("rules.ts"), line, message: expect.stringMatching(message) },
  ]);
});

test.each([
  ["a syntax error", 'const a = "żółć 🍒"; const = 1;', 27],
  ["a throw", 'const a = "żółć 🍒"; throw new Error(a);', 27],
])("the column of %s counts characters", (_, code, column) => {
  expect(problemsOf(() => loadGame(withScript(code)("game.json")))).toMatchObject([{ line: 2, column }]);
});

test("a script throws the engine's own GridotError", () => {
  const code = `import { GridotError } from "gridot";
    export class Rules extends Script() { _ready() { throw new GridotError("no way"); } }`;
  expect(problemsOf(() => loadGame(withScript(code)("game.json")))).toMatchObject([{ line: 3, message: "no way" }]);
});

test("assigning to a coordinate moves a node, but not through a copy of its position", () => {
  const code = `export class Rules extends Script() { _process() {
    const hero = this.getNode("/hero");
    const copy = hero.position;
    copy.x = 1;
    const plain = { position: { x: 5 } };
    plain.position.x++;
    this.tree.print(hero.position.x + " " + plain.position.x);
    hero.position.x += 2;
    this.getNode("/hero").position.x++;
  } }`;
  const game = loadGame(withScript(code)("game.json"));
  game.step();
  expect([game.log, game.getNode("hero").position]).toEqual([["0 6"], { x: 3, y: 0 }]);
});

test("a user's script can build on a shipped one", () => {
  const code =
    'import { Mage } from "gridot/scripts/duel/mage";\nexport class Witch extends Mage { classTitle() { return "Witch"; } }';
  expect(String(loadGame(withScript(code)("game.json")).getNode("n"))).toContain("the Witch (level 1): HP 80.0/80.0");
});

test("a save runs a user's script only when the user names its scene, wherever that now lies", () => {
  const game = loadGame(withScript(COUNTER)("game.json"));
  game.wait(3);
  const moved = withScript(COUNTER, { "a.save": game.save() });
  expect(() => loadGame(moved("a.save"))).toThrow(/brings no code.*--scene/);
  const loaded = loadGame(moved("a.save"), { scene: moved("game.json") });
  expect([loaded.hash, loaded.undo()]).toEqual([game.hash, true]);
});

test.each([
  ["its scripts", (save, script) => Object.assign(save.scene, { scripts: [script] })],
  ["a node", (save, script) => Object.assign(save.scene, { nodes: [{ script }] })],
  [
    "a path out of the shipped folder",
    (save, script) => Object.assign(save.scene, { scripts: [`gridot:../../../../..${script}`] }),
  ],
])("a save cannot bring in a file through %s", (_, tamper) => {
  const script = folderWith({ "other.ts": "throw new Error('it ran');" })("other.ts");
  const save = JSON.parse(loadGame("stones").save());
  tamper(save, script);
  const [{ message }] = problemsOf(() => loadGame(folderWith({ "a.save": save })("a.save")));
  expect(message).toMatch(/script/);
  expect(message).not.toContain("it ran");
});

test("a save outlives a changed rule and a new field, without its history", () => {
  const game = loadGame(withScript(COUNTER)("game.json"));
  game.wait(3);
  const changed = withScript(COUNTER.replace("n++", "n += this.by").replace("n: int()", "n: int(), by: int(10)"), {
    "a.save": game.save(),
  });
  const loaded = loadGame(changed("a.save"), { scene: changed("game.json") });
  expect(loaded.undo()).toBe(false);
  loaded.step();
  expect([loaded.tick, loaded.getNode("n").n]).toEqual([4, 13]);
});
