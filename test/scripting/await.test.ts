import { loadGame, Script } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { Game } from "../../src/game/game.ts";
import { compileScripts } from "../../src/platform/node/compile.ts";
import { Registry } from "../../src/scene/registry.ts";
import { Scene } from "../../src/scene/scene.ts";
import { evaluateScripts } from "../../src/scripting/evaluate.ts";
import { folderWith, problemsOf } from "../support.ts";
import { filesOf, scripted, withMembers } from "./scripted.ts";

const logAfter = (game, lines) => {
  game.input(lines);
  return game.log;
};

test("a method runs at once up to its first await, and its caller goes on", () => {
  const game = withMembers(`
    _ready() { this.count(); this.tree.print("called"); }
    async count() { for (let left = 2; left > 0; left--) { this.tree.print(left + " at " + this.tree.tick); await this.tree.wait(3); } }`);
  expect(logAfter(game, "wait 9")).toEqual(["2 at 0", "called", "1 at 3"]);
});

test("waits end in the order of timers and one-shot connections made at the same time", () => {
  const game = withMembers(`
    _ready() {
      this.startTimer(1, "first"); this.after(this.tree.wait(1)); this.startTimer(1, "last");
      this.rang.connect(this, "first"); this.after(this.rang); this.rang.connect(this, "last");
    }
    async after(occasion) { this.tree.print("awaited " + (await occasion)); }
    first() { this.tree.print("first"); }
    last() { this.tree.print("last"); }
    _input() { this.rang.emit(4, 2); }`);
  expect(logAfter(game, "wait\nleft\nleft").join()).toBe(
    "first,awaited undefined,last,first,awaited 4,2,last,first,last",
  );
});

test("the engine's objects stay what they are across an await", () => {
  const game = withMembers(`
    async _ready() {
      this.add(Health, { max: 9 });
      this.position = { x: 0, y: 0 };
      const { tree, board, bag, rang } = this;
      this.get(Health).current -= await this.two();
      this.position.x += await this.two();
      this.bag.push(await this.two());
      bag.push(board.width);
      rang.emit();
      tree.print([this.get(Health).current, this.position.x, this.bag].join(" "));
    }
    async two() { await this.tree.wait(1); return 2; }`);
  expect(logAfter(game, "wait 3")).toEqual(["7 2 2,3"]);
});

test("private, computed and inherited methods can wait", () => {
  const game = scripted(`
    class Base extends Script() { async _ready() { await this.tree.wait(1); return "base"; } }
    export class Main extends Base {
      async _ready() { this.tree.print([await super._ready(), await this.#own(), await this["a b"]()].join()); }
      async #own() { await this.tree.wait(1); return "private"; }
      async ["a" + " b"]() { await this.tree.wait(1); return "computed"; }
    }`);
  expect(logAfter(game, "wait 3")).toEqual(["base,private,computed"]);
});

describe("a loop that waits", () => {
  const run = (head, change) => {
    const game = scripted(`const FIXED = new Map([["a", 1], ["b", 2]]);
      export class Main extends Script({ bag: list(int(), [1, 2, 3]), ages: dict(int(), { a: 1, b: 2, c: 3 }) }) {
        async _ready() {
          const array = [1, 2, 3], object = { a: 1, b: 2, c: 3 };
          this.later(array, object);
          for (const item ${head}) { this.tree.print(String(item)); await this.tree.wait(2); }
        }
        async later(array, object) { await this.tree.wait(1); ${change} }
        *count() { for (let n = 0; n < this.bag.length; n++) yield n; }
      }`);
    for (let tick = 0; tick < 9; tick++) game.input("wait\nundo\nwait");
    return game.log.join(" ");
  };

  test.each([
    ["of array.entries()", "array[1] = 7; array.push(4);", "0,1 1,7 2,3 3,4"],
    ["of array.keys()", "array.pop();", "0 1"],
    ["of (this.bag).values( )", "this.bag.shift();", "1 3"],
    ["of this.bag.entries()", "this.bag[2] = 5; this.bag = [9];", "0,1 1,2 2,5"],
    ["of this.ages", 'this.ages.set("c", 9).delete("b");', "a,1 c,9"],
    ["of this.ages.keys()", 'this.ages.delete("b");', "a c"],
    ["of this.ages.values()", 'this.ages.set("c", 9); this.ages = new Map();', "1 2 9"],
    ["in object", "delete object.b;", "a c"],
    ["in array", "array.length = 2;", "0 1"],
    ["of Object.keys(object)", "delete object.b;", "a b c"],
    ["of FIXED.values()", "", "1 2"],
    ["of new Set(array)", "array.pop();", "1 2 3"],
    ['of "hi"', "", "h i"],
    ["of (await this.tree.wait(2), array).entries()", "array.pop();", "0,1 1,2"],
  ])("%s gives JavaScript's items after %s", (head, change, items) => expect(run(head, change)).toBe(items));

  test("takes a generator's items at the start", () => expect(run("of this.count()", "this.bag.pop();")).toBe("0 1 2"));

  test("sees a Set grow within a tick", () => {
    const game = withMembers(`async _ready() {
      const seen = new Set([1]);
      for (const n of seen) { this.tree.print(n); if (n < 3) seen.add(await this.after(n)); }
    } async after(n) { return n + 1; }`);
    expect(game.log).toEqual(["1", "2", "3"]);
  });
});

describe("freeing", () => {
  const pair = (action) =>
    scripted(
      `export class Main extends Script() {
        async _ready() { try { await this.getNode("/other").work(); this.tree.print("back"); } finally { this.tree.print("finally"); } }
        _input() { ${action} } }
      export class Other extends Script() { async work() { await this.tree.wait(2); this.tree.print("worked"); this.free(); } }`,
      {
        nodes: [
          { name: "main", script: "Main" },
          { name: "other", script: "Other" },
        ],
      },
    );

  test.each([
    ["nothing early", "", ["worked", "back", "finally"], ["main"]],
    ["the caller", "this.free();", ["worked"], []],
    ["the one called", 'this.getNode("/other").free();', [], ["main"]],
  ])("%s ends only what cannot go on, and leaves nothing behind", (_, action, log, left) => {
    const game = pair(action);
    expect(logAfter(game, "left\nwait 3")).toEqual(log);
    expect(game.tree.root.getChildren().map(({ name }) => name)).toEqual(left);
    expect(game.save()).not.toContain("Other.work");
  });
});

test.each([
  ["a closure", "const [f] = [() => 1];\nawait this.tree.wait(1); f();", /variable "f" is a function/],
  ["a Set in an array", "const all = [new Set()];\nawait this.tree.wait(1); all.pop();", /variable "all" holds a Set/],
  [
    "a variable that hides another",
    "{ const tree = new Map();\nawait this.tree.wait(1); tree.clear(); }",
    /"tree" is a Map/,
  ],
  ["a value without a name", "\nnew Map().set(1, await this.rang);", /a value that this line .* is a Map/],
  ["a call kept for later", "const p = this.idle();\nawait this.tree.wait(1); await p;", /"p" is a call that was not/],
  [
    "an error of one's own class",
    "class Trap extends Error {} const trap = new Trap();\nawait this.tree.wait(1); throw trap;",
    /"trap" is a Trap/,
  ],
  ["a Set in a loop's array", "for (const [, set] of [new Set()].entries())\nawait this.rang;", /its loop .* a Set/],
  ["a loop over a number", "\nfor (const n of 3) await this.rang;", /3 is not iterable/],
  ["awaiting a number", "const n = 3;\ntry { await n; } catch {}", /cannot await "n", which is a number/],
  ["awaiting a promise", "\nawait Promise.resolve();", /cannot await a promise/],
  ["awaiting a call twice", "const p = this.idle();\nawait [p, this.rang.emit()][0];", /gone on already/],
  ["a wait of no ticks", "\nawait this.tree.wait(0);", /at least 1 tick/],
  ["a throw after an await", "await this.tree.wait(1);\nnull.x;", /null/],
  [
    "an await in a closure",
    "[1].forEach(async () => {\nawait this.tree.wait(1); });",
    /only "await" in an async method/,
  ],
  ["then", "\nthis.rang.then(() => {});", /only "await" in an async method/],
  ["an await in a pattern", "\nconst { a = await this.rang } = {};", /await cannot stand here/],
  ["for await", "\nfor await (const a of []);", /for await/],
])("%s is an error at its line", (_, body, message) => {
  const members = `async _ready(tree) { ${body} } async idle() { await this.rang; }`;
  expect(problemsOf(() => withMembers(members).wait(2))).toMatchObject([
    { file: expect.stringContaining("main.ts"), line: 3, message: expect.stringMatching(message) },
  ]);
});

test("what is not needed after an await may be anything", () => {
  const game = withMembers(`async _ready() {
    const seen = new Set([1]), { size } = seen;
    if (size > 0) { await this.tree.wait(1); this.tree.print("size " + size); return; }
    seen.clear();
  }`);
  expect(logAfter(game, "wait")).toEqual(["size 1"]);
});

test("an error keeps its kind through a finally that waits", () => {
  const game = withMembers(`async _ready() {
    try { try { null.x; } finally { await this.tree.wait(1); } }
    catch (error) { this.tree.print(error instanceof TypeError); }
  }`);
  expect(logAfter(game, "wait")).toEqual(["true"]);
});

test("async code that does not wait for the game stays JavaScript's", async () => {
  const game = scripted(`
    async function double(n) { return 2 * (await n); }
    class Helper { async half(n) { return (await double(n)) / 4; } }
    export class Main extends Script() { offline() { return new Helper().half(8); } }`);
  expect(await game.getNode("main").offline()).toBe(4);
});

test("a class that Gridot has not compiled is told how to wait", () => {
  class Main extends Script() {
    async _ready() {
      await this.tree.wait(1);
    }
  }
  expect(() => testGame("*", { scripts: [{ Main }], systems: ["scripts"], nodes: [{ script: "Main" }] })).toThrow(
    "gridot/vitest",
  );
});

describe("a save", () => {
  const SAID = 'this.tree.print("n is " + n1);';
  const source = (words, above = "") => `${above} export class Main extends Script() {
    async _ready() { const n1 = 2, n2 = 5; await this.tree.wait(3); ${words} } }`;
  const reopened = (...edit) => {
    const game = scripted(source(SAID));
    game.wait(1);
    const file = folderWith({ ...filesOf(source(...edit)), "a.save": game.save() });
    const notices = [];
    const loaded = loadGame(file("a.save"), { scene: file("game.json"), onNotice: (notice) => notices.push(notice) });
    return [notices, logAfter(loaded, "wait 2")];
  };

  test("of the first release that waits in loops keeps its history", () => {
    const folder = "test/fixtures/released/loops";
    const notices = [];
    const game = loadGame(`${folder}/game.save`, {
      scene: `${folder}/game.json`,
      onNotice: (text) => notices.push(text),
    });
    expect([notices, game.undo(), game.tick]).toEqual([[], true, 1]);
    expect(logAfter(game, "wait 2").slice(-4)).toEqual(["c,3", "2,7", "z", "2"]);
  });

  test("outlives comments and layout", () =>
    expect(reopened("/* say it */ this.tree\n.print('n is '+n1)")).toEqual([[], ["n is 2"]]));

  test("outlives a new name of the module that one of the method's variables hides", () =>
    expect(reopened(SAID, "export const n1 = 7;")).toEqual([[], ["n is 2"]]));

  test("notices a variable that differs only in its number", () =>
    expect(reopened(SAID.replace("n1", "n2"))).toEqual([[expect.stringMatching(/was waiting.*edited/)], ["n is 5"]]));

  test("names a waiting method that has been edited", () =>
    expect(reopened('await this.tree.wait(9); this.tree.print("other");')).toEqual([
      [expect.stringMatching(/"Main._ready" was waiting.*edited/)],
      [],
    ]));
});

test("minified scripts reach the same states, so that saves pass between a page and the terminal", () => {
  const file = folderWith(
    filesOf(
      "export class Main extends Script() { async _ready() { const word = Main.name; await this.tree.wait(2); this.tree.print(word); } }",
    ),
  );
  const game = loadGame(file("game.json"));
  const { data, origin } = game.scene;
  const modules = evaluateScripts(compileScripts(data.scripts, { minify: true }), data.scripts);
  const minified = new Game(new Scene(data, new Registry(modules), origin));
  expect(minified.hash).toBe(game.hash);
  expect(logAfter(minified, "wait 2")).toEqual(["Main"]);
});
