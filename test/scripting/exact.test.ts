import { loadGame } from "gridot";
import { describe, expect, test } from "vitest";
import { folderWith, problemsOf } from "../support.ts";
import { filesOf, scripted, withMembers } from "./scripted.ts";

/** `top` is line 2 of main.ts, and `line`, which runs each tick, is line 3. */
const sourceOf = (top, line) =>
  `${top} export class Main extends Script({ bag: list(int()) }) { _process() { const { tree } = this;\n${line}\n} }`;

const printed = (game, ticks = 1) => {
  game.wait(ticks);
  return game.log;
};

describe("the arrays of the low-level API", () => {
  const run = (line) =>
    scripted(sourceOf('import { coreOf } from "gridot";', `const { world } = coreOf(tree); ${line}`), {
      legend: { x: { health: { max: 3 } } },
      map: ["xx"],
    }).wait(1);

  test.each([
    "world.query(Health).ids.sort((a, b) => b - a);",
    "world.store(Health).fields.max.find(3).pop();",
    "world.store(Health).fields.current.data[2]--;",
    "world.grid.solid.fill(1);",
    "world.grid.cellOf.subarray(1)[0] = 0;",
  ])("are not changed by %s", (line) =>
    expect(problemsOf(() => run(line))).toMatchObject([{ line: 3, message: expect.stringMatching("Gridot's own") }]),
  );

  test("may be copied and then changed", () =>
    expect(run("world.query(Health).ids.slice().reverse(); world.grid.solid.slice().fill(1);")).toBe(true));
});

describe("state outside the world is an error at its line", () => {
  const COUNTER = "class Counter { n = 0; next() { return ++this.n; } }";
  test.each([
    ["a module's variable", "let n = 0;", "n++;", /"n" cannot change/],
    ["one that is set lazily", "let n;", "n ??= tree.tick;", /"n" cannot change/],
    ["one in a pattern", "let a, b;", "({ a, b: [b = 1] } = { a: 1, b: [] });", /cannot change/],
    ["one that a loop counts with", "let key;", "for (key of [1]);", /"key" cannot change/],
    ["an array's method", "const keys = [];", "if (tree.tick) keys.push(1);", /"keys" cannot change/],
    ["an array's item", "const rows = [[0]];", "rows[0][0] = 1;", /"rows" cannot change/],
    ["an array's length", "const keys = [1];", "keys.length = 0;", /"keys"/],
    ["a swap", "const keys = [1, 2]; const swap = (a) => {\n[a[0], a[1]] = [a[1], a[0]]; };", "swap(keys);", /"keys"/],
    ["a sort through an optional chain", "const box = { a: [2, 1] };", "box?.a.sort((a, b) => a - b);", /"box"/],
    ["a borrowed method", "const keys = [];", "Array.prototype.push.apply(keys, [1]);", /"keys"/],
    ["Object.assign", "const keys = [];", "Object.assign(keys, [1]);", /"keys"/],
    ["an object's property", "const state = { n: 0 };", "state.n++;", /"n" is part of a constant/],
    ["a new property", "const seen = {};", "seen.hero = true;", /"hero" is not a declared field/],
    ["a deleted property", "const left = { a: 1 };", "delete left.a;", /"a" is part of a constant/],
    ["a Map", "const memo = new Map();", "memo.set(1, 2);", /"memo" cannot change/],
    ["an object in a Map", "const all = new Map([[1, { n: 0 }]]);", "all.get(1).n++;", /constant/],
    ["a Set", "const seen = new Set();", "seen.add(1);", /"seen" cannot change/],
    ["a WeakMap of nodes", "const marks = new WeakMap();", "marks.set(this, 1);", /"marks" cannot change/],
    ["a typed array", "const heat = new Uint8Array(4);", "heat[0]++;", /"heat" cannot change/],
    ["a view of one", "const heat = new Uint8Array(4);", "heat.subarray(1).fill(1);", /"heat" cannot change/],
    ["a date", "const day = new Date(0);", "day.setDate(2);", /"day" cannot change/],
    ["a generator", "const ids = (function* () { for (let i = 0; ; ) yield i++; })();", "ids.next();", /"ids"/],
    ["a sticky expression", "const word = /a/y;", 'word.test("aaa");', /"word" would go on from/],
    ["a static field", "class Stats { static made = 0; }", "Stats.made++;", /"made" is part of a constant/],
    ["a function's property", "function roll() {}", "roll.last = 1;", /"last"/],
    ["an instance", "class Pair { a = 0; } const pair = new Pair();", "pair.a = 1;", /"a" is part of a constant/],
    ["a closure's variable", "const next = ((n) => () => {\nreturn ++n; })(0);", "next();", /"n" cannot change/],
    ["a closure's array", "const add = (() => { const all = []; return () =>\nall.push(1); })();", "add();", /"all"/],
    ["a bound instance", `\n${COUNTER} const next = Counter.prototype.next.bind(new Counter());`, "next();", /"n"/],
    ["an arrow's this", "class C { n = 0; next = () =>\n++this.n; } const { next } = new C();", "next();", /"n"/],
    ["a private field", "class C { #n = 0; next() {\nthis.#n++; } } const c = new C();", "c.next();", /cannot change/],
    [
      "a private array",
      "class C { #all = []; add() {\nthis.#all.push(1); } } const c = new C();",
      "c.add();",
      /cannot/,
    ],
    ["globalThis", "", "globalThis.score = 1;", /"score"/],
    ["Math", "", "Math.seed = 1;", /"seed"/],
    ["the tree", "", "tree.score = 1;", /"score" is not a declared field/],
    ["the board", "", "this.board.marks = [];", /"marks"/],
    ["a component", "", "Health.current = 1;", /"current"/],
    ["a component's view", "", "this.add(Health); this.get(Health).shield = 1;", /"shield"/],
    ["DIRECTIONS", 'import { DIRECTIONS } from "gridot";', "DIRECTIONS.reverse();", /cannot change/],
    ["the clock", "", "if (tree.tick > 99) tree.print(Date.now());", /Date.now reads the clock/],
    ["the clock by another name", "const Clock = Date;", "new Clock();", /reads the clock/],
    ["a timer by another name", 'const later = globalThis["set" + "Timeout"];', "later(() => {});", /use startTimer/],
    ["chance as the file loads", "\nconst SECRET = Math.random();", "SECRET;", /call it in _ready/],
    ["Intl", "", "new Intl.NumberFormat();", /Intl differs between machines/],
  ])("%s", (_, top, line, message) =>
    expect(problemsOf(() => scripted(sourceOf(top, line)).wait(2))).toMatchObject([
      { file: expect.stringContaining("main.ts"), line: 3, message: expect.stringMatching(message) },
    ]),
  );

  const withSystem = (outer, inner) =>
    scripted(
      `import { cache, coreOf, defineSystem, Position } from "gridot"; export class Main extends Script() {}
      export const own = defineSystem("own", (tree) => { ${outer} return () => { ${inner} }; });`,
      { systems: ["own"] },
    );
  const MOVE = 'tree.getNode("main").position = { x: tree.tick, y: 0 };';

  test.each([
    ["a variable", "let n = 0;", "n++;"],
    ["an array", "const all = [];", "all.push(1);"],
    ["a variable that a listener sets", "let n; coreOf(tree).world.watch(Position, () => { n = 1; });", MOVE],
  ])("%s of a system's outer function", (_, outer, inner) =>
    expect(problemsOf(() => withSystem(outer, inner).step())).toMatchObject([
      { line: 3, message: expect.stringContaining("cache(") },
    ]),
  );

  test("a system's this", () => {
    const source = `import { defineSystem } from "gridot"; export class Main extends Script() {}
      export const own = defineSystem("own", () => ({ tick() { this.seen = true; } }));`;
    expect(() => scripted(source, { systems: ["own"] }).step()).toThrow(/main\.ts:3.*"seen"/);
  });

  test("a system may keep the engine's objects, and a cache", () => {
    const outer = `const { world, signals } = coreOf(tree), moved = signals.channel("moved"), { first } = world.grid;
      const kept = cache({ moves: 0 }); world.watch(Position, () => { kept.moves++; });`;
    const game = withSystem(outer, `${MOVE} tree.print([moved.heard, kept.moves > 0, first.length > 0]);`);
    game.on("moved", () => {});
    expect(printed(game)).toEqual(["true,true,true"]);
  });
});

test.each([
  [
    "an arrow function with a closure, assigned to a variable",
    "const above = (least) => [1, 2, 3].filter((n) => n > least);",
    "let add; [1].forEach(() => (add = (a) => (b) => a + b)); tree.print(above(add(1)(0)));",
    "2,3",
  ],
  [
    "variables of the tick",
    "",
    "let n = 0; const all = []; [1, 2].forEach((k) => all.push((n += k))); tree.print(all);",
    "1,3",
  ],
  [
    "tables made as the file loads",
    "const T = []; for (let i = 0; i < 3; i++) T.push(i * i);",
    "tree.print(T);",
    "0,1,4",
  ],
  ["a copy of a constant", "const T = [2, 1];", "tree.print([...T].sort((a, b) => a - b));", "1,2"],
  ["a global expression", "const A = /a/g;", 'tree.print("aa".replace(A, "b") + [..."aa".matchAll(A)].length);', "bb2"],
  ["one that is rewound", "const A = /a/g;", 'A.lastIndex = 0; tree.print(A.test("a"));', "true"],
  ["a generator of the tick", "function* up() { yield 1; } const one = up();", "tree.print([...up()]);", "1"],
  [
    "private fields of the tick",
    "class C { #n = 1; next() { return ++this.#n; } }",
    "tree.print(new C().next());",
    "2",
  ],
  ["an old-style class", "function C() { this.n++; } C.prototype = { n: 1 };", "tree.print(new C().n);", "2"],
  ["an addition to Math", "Math.twice = (n) => 2 * n;", "tree.print(Math.twice(2));", "4"],
  [
    "a cache",
    'import { cache } from "gridot"; const memo = cache(new Map());',
    "tree.print(memo.set(1, 2).size);",
    "1",
  ],
  [
    "a cache that a function makes",
    'import { cache } from "gridot"; const f = cache(() => { let last; return (n) => (last ??= n); });',
    "tree.print(f(3));",
    "3",
  ],
  ["a calendar", "", 'tree.print([new Date(2000, 0, 2, 5).getHours(), +new Date("1970-01-01T01:00")]);', "5,3600000"],
  ["texts by locale", "", 'tree.print([(1234.5).toLocaleString(), "a".localeCompare("B")]);', "1,234.5,-1"],
  [
    "powers",
    "",
    "let n = 3; n **= 20; tree.print([n, 2n ** 64n, NaN ** 0, (-8) ** 3, 4 ** 0.5]);",
    "3486784401,18446744073709551616,1,-512,2",
  ],
])("%s still work", (_, top, line, output) =>
  expect(printed(scripted(sourceOf(top, line)), 2)).toEqual([output, output]),
);

test("the host's objects stay writable", () => {
  scripted(sourceOf("const kept = [JSON, console, Object.prototype, Reflect, Error, URL];", "kept.length;")).step();
  expect([JSON, console, Object.prototype, Reflect, Error, URL, globalThis].every(Object.isExtensible)).toBe(true);
});

test("arrays from the engine are the script's own", () => {
  const game = withMembers(
    `_input(event) {
      const { tree, board } = this;
      const all = () => [tree.query(Main), tree.getNodesInGroup("g"), tree.input, tree.input[0].args, board.target,
        tree.tiles.layers, tree.tiles.dataOf("ice").drops, tree.root.getChildren()];
      for (const array of [...all(), event.args]) array.length = 0;
      tree.print(all().map(({ length }) => length));
    }`,
    {
      nodes: [{ script: "Main", groups: ["g"] }],
      input: { go: { args: [{ name: "way" }] } },
      tiles: { ice: { layer: "floor", data: { drops: [1] } } },
      target: ["..."],
    },
  );
  game.input("go up\ngo up");
  expect(game.log).toEqual(Array(2).fill("1,1,1,1,1,1,1,1"));
});

test("a component spreads to its fields", () => {
  const line =
    "this.add(Health, { max: 7 }); const h = this.get(Health); tree.print(JSON.stringify([h, { ...h }, Object.keys(h)]));";
  const fields = { current: 7, max: 7 };
  expect(JSON.parse(printed(scripted(sourceOf("", line)))[0])).toEqual([fields, fields, ["current", "max"]]);
});

describe("chance", () => {
  const withLibrary = (library, line, seed) => {
    const files = { ...filesOf(sourceOf('import * as lib from "lib";', line)), "node_modules/lib/index.js": library };
    return loadGame(folderWith(files)("game.json"), { seed });
  };
  const DICE = "const { random } = globalThis.Math; exports.id = random() + Date.now(); exports.roll = () => random();";

  test("Math.random is the game's own, under any name and in a library", () => {
    const rolls = (line, seed) => printed(withLibrary(DICE, `tree.print(${line});`, seed), 2);
    expect(rolls("lib.roll()", 5)).toEqual(rolls("tree.random()", 5));
    expect(rolls("Math.random()", 5)).not.toEqual(rolls("Math.random()", 6));
    expect(rolls("lib.id", 5)).toEqual(rolls("lib.id", 6));
  });

  test("a library's own generator is refused at the script's line, until it is a cache", () => {
    const rot = `export { RNG } from ${JSON.stringify(require.resolve("rot-js"))};`;
    expect(problemsOf(() => withLibrary(rot, "lib.RNG.getUniform();").step())).toMatchObject([
      { file: expect.stringContaining("main.ts"), line: 3 },
    ]);
    const cached = `import { cache } from "gridot"; import { RNG } from ${JSON.stringify(require.resolve("rot-js"))}; cache(RNG); export { RNG };`;
    const game = withLibrary(cached, "tree.print(lib.RNG.setSeed(1 + tree.randomInt(99)).getUniform());");
    const log = [...printed(game, 2)];
    game.input("undo\nredo");
    expect(game.log).toEqual(log);
  });
});

test("a sort is stable, and compares as Node does in a short array", () => {
  const line = `for (const length of [9, 63, 300]) {
    const items = Array.from({ length }, (_, at) => [(at * 7) % 5, at]);
    tree.print([items.toSorted((a, b) => a[0] - b[0]), items.sort((a, b) => (a[0] > b[0] ? 1 : -1))]);
  }`;
  const expected = [];
  new Function("tree", line)({ print: (value) => expected.push(String(value)) });
  expect(printed(scripted(sourceOf("", line)))).toEqual(expected);
});

test("Math agrees with Node's but for the last bits", () => {
  const names = Object.getOwnPropertyNames(Math).filter((name) => Math[name].length > 0);
  const values = "[0, -0, 0.3, -0.7, 1, -1, 2, 10, 123.456, Infinity, -Infinity, NaN]";
  const line = `for (const name of ${JSON.stringify(names)}) for (const x of ${values}) for (const y of ${values})
    tree.print(name + " " + x + " " + y + " " + Math[name](x, y).toPrecision(13));`;
  const expected = [];
  new Function("tree", line)({ print: (value) => expected.push(value) });
  expect(printed(scripted(sourceOf("", line)))).toEqual(expected);
});

describe("across an await", () => {
  /** The log of five ticks, which must be the same from a save, through undo and in a copy. */
  function logOf(top, members) {
    const file = folderWith(
      filesOf(`${top} export class Main extends Script({ bag: list(int(), [1, 2]), rang: signal() }) { ${members} }`),
    );
    const game = loadGame(file("game.json"));
    game.step();
    const saved = folderWith({ "a.save": { ...JSON.parse(game.save()), hash: "" } })("a.save");
    const others = [game.clone(), loadGame(saved, { scene: file("game.json"), onNotice() {} })];
    game.input("wait 2\nundo\nundo\nwait 4");
    for (const other of others) other.wait(4);
    for (const other of others) expect([other.hash, other.log.at(-1)]).toEqual([game.hash, game.log.at(-1)]);
    return game.log;
  }
  const WAIT = "await this.tree.wait(2);";
  const say = (value) => `this.tree.print(${value});`;

  test.each([
    [
      "a constant is itself",
      "class Spell {} const ALL = [{}, {}, new Spell(), new Map(), () => 1, Health];",
      `async _ready() { const mine = ALL.slice(1); ${WAIT} ${say("mine.map((each) => ALL.indexOf(each))")} }`,
      "1,2,3,4,5",
    ],
    [
      "a replaced list keeps its items",
      "",
      `async _ready() { const { bag } = this; ${WAIT} ${say("bag")} } _process() { this.bag.push(3); this.bag = [9]; }`,
      "1,2,3",
    ],
    [
      "a freed node's list keeps its items",
      "export class Chest extends Script({ loot: list(int(), [7]) }) { _process() { this.free(); } }",
      `async _ready() { const chest = new Chest(), { loot } = chest; this.addChild(chest); ${WAIT} ${say("loot")} }`,
      "7",
    ],
    [
      "a caller's later change is seen",
      "",
      `_ready() { const all = []; this.show(all); all.push(1); } async show(all) { ${WAIT} ${say("all")} }`,
      "1",
    ],
    [
      "methods that wait apart share an array",
      "",
      `async _ready() { const done = []; this.job(done, 1); this.job(done, 2); await this.tree.wait(3); ${say("done")} }
      async job(done, ticks) { await this.tree.wait(ticks); done.push(ticks); }`,
      "1,2",
    ],
    [
      "a match keeps its index and groups",
      "",
      `async _ready() { const m = /(?<b>b)/.exec("ab"); ${WAIT} ${say('[m.index, m.groups.b, "toString" in m.groups]')} }`,
      "1,b,false",
    ],
  ])("%s", (_, top, members, line) => expect(logOf(top, members)).toEqual([line]));

  test.each([
    ["a short class name", "class Bag {}", "new Bag()", /"held" is a Bag/],
    ["a getter", "", "{ get n() { return 1; } }", /"held" is an object with a getter/],
    ["a cache", 'import { cache } from "gridot"; const memo = cache([]);', "memo", /"held" is a cache/],
  ])("%s is named", (_, top, value, message) => {
    const source = `${top} export class Main extends Script() { async _ready() { const held = ${value}; ${WAIT} held.n; } }`;
    expect(() => scripted(source)).toThrow(message);
  });

  test("a constant is hashed as a copy is, so that saves of release 0.1.0 keep their history", () => {
    const source = `import { Script } from "gridot"; const LINES = [{ text: "a" }, { text: "b" }, { text: "c" }];
      export class Main extends Script() {
        async _ready() { for (const line of LINES) { this.tree.print(line.text); await this.tree.wait(2); } } }`;
    const scene = { version: 1, legend: { ".": {} }, map: ["."], nodes: [{ script: "./main.ts" }] };
    const game = loadGame(folderWith({ "main.ts": source, "game.json": scene })("game.json"));
    game.wait(3);
    expect(game.hash).toBe("faa400daf7c10627");
  });

  test("what is put in later, and cannot be saved, is named", () =>
    expect(() =>
      withMembers(
        `_ready() { const all = []; this.hold(all); all.push(new Set()); }\nasync hold(all) { ${WAIT} all.pop(); }`,
      ),
    ).toThrow(/main\.ts:3.*"all" holds a Set/));
});
