import { inspect } from "node:util";
import fc from "fast-check";
import { parseGame } from "gridot";
import { describe, expect, test } from "vitest";
import { structured, Unstorable } from "../../src/ecs/collections/structured.ts";
import { defineComponent } from "../../src/ecs/component.ts";
import { problemsOf } from "../support.ts";
import { expectKept, scripted } from "./scripted.ts";

const FIELDS = `{ bag: list(text(), ["map"]), sums: list(int()), pets: list(ref()), path: list(cell()),
  kills: dict(int()), owners: dict(ref()), seen: grid(flag()), heat: grid(float(0.5)), notes: grid(text()), home: cell() }`;
const holder = (keys) => scripted(`export class Main extends Script(${FIELDS}) {}`, keys).game;
const withFields = (fields) => holder({ nodes: [{ name: "main", script: "Main", fields }, { name: "cat" }] });
const change = (game, run) => game.history.arrange(() => run(game.getNode("main")));

test("a list does what an array does, and undo takes it back", () => {
  const game = holder();
  const small = fc.integer({ min: -9, max: 9 });
  const calls = fc.oneof(
    fc.tuple(fc.constantFrom("push", "unshift", "splice"), fc.array(small, { maxLength: 5 })),
    fc.tuple(fc.constantFrom("pop", "shift", "sort", "reverse", "slice", "join", "toSorted"), fc.constant([])),
    fc.tuple(fc.constantFrom("fill", "copyWithin", "indexOf", "concat", "at"), fc.tuple(small, small)),
  );
  const { world, runner } = game.tree;
  const { sums } = game.getNode("main");
  const property = fc.property(fc.array(calls, { maxLength: 40, size: "max" }), (made) => {
    const model = [];
    runner.edit(() => {
      for (const [name, args] of made) expect([sums[name](...args), sums]).toEqual([model[name](...args), model]);
    });
    world.rewind(0);
    expect([...sums]).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test("lists and dictionaries pass for arrays and Maps", () => {
  const game = withFields({ kills: { rat: 2, bat: 1 } });
  const { bag, kills } = game.getNode("main");
  expect([Array.isArray(bag), kills instanceof Map, JSON.stringify(bag)]).toEqual([true, true, '["map"]']);
  expect(kills).toEqual(new Map(Object.entries({ bat: 1, rat: 2 })));
  expect([[...kills.keys()], kills.size]).toEqual([["bat", "rat"], 2]);
  expect(inspect([bag, kills])).toBe("[ [ 'map' ], Map(2) { 'bat' => 1, 'rat' => 2 } ]");
});

test("assigning copies, and leaves the old list to whoever holds it", () => {
  const game = holder();
  change(game, (main) => {
    const [old, given] = [main.bag, ["key"]];
    main.bag = given;
    given.push("lost");
    old.push("stale");
    expect([old, main.bag]).toEqual([["map", "stale"], ["key"]]);
    main.bag.length = 0;
    main.bag[0] = "gem";
  });
  expect(game.getNode("main").bag).toEqual(["gem"]);
});

test("equal contents have equal hashes, however they came about", () => {
  const hashAfter = (run) => {
    const game = holder();
    change(game, run);
    return game.hash;
  };
  const roundabout = hashAfter((main) => {
    main.sums.push(0, 1, 2);
    main.sums.shift();
    main.kills.set("b", 1).set("x", 5).set("a", 2).delete("x");
    main.seen.fill(true);
    main.seen.fill(false);
  });
  const direct = (sums) => (main) => Object.assign(main, { sums, kills: new Map(Object.entries({ a: 2, b: 1 })) });
  expect(hashAfter(direct([1, 2]))).toBe(roundabout);
  expect(hashAfter(direct([2, 1]))).not.toBe(roundabout);
});

test("a scene gives values, and a report shows them in the same form", () => {
  const fields = { sums: [1, 2], path: [{ x: -1, y: 2 }, null], kills: { rat: 2 }, home: { x: 2, y: 1 } };
  const game = withFields({ ...fields, pets: ["../cat"], owners: { tom: "/cat" }, seen: [[false, true]] });
  const cat = game.getNode("cat");
  expect([game.getNode("main").pets[0], game.getNode("main").owners.get("tom")]).toEqual([cat, cat]);
  const seen = [
    [false, true, false],
    [false, false, false],
  ];
  expect(game.toJSON().entities[0].fields).toMatchObject({ ...fields, pets: [cat.id], seen });
  change(game, () => cat.free());
  expect(game.getNode("main").pets).toEqual([null]);
});

describe("mistakes", () => {
  test.each([
    [{ sums: 3 }, /"sums" must be a list/],
    [{ sums: [1, "x"] }, /has an item that must be a number/],
    [{ kills: [] }, /must be an object/],
    [{ seen: [true] }, /must be rows of values/],
    [{ seen: [[true], [true], [true]] }, /do not fit on the 3 × 2 board/],
    [{ home: [1, 2] }, /must be null or a cell/],
    [{ pets: ["dog"] }, /no node at "dog"/],
  ])("in a scene: %j", (fields, message) => expect(problemsOf(() => withFields(fields))[0].message).toMatch(message));

  test("in a script", () => {
    const game = holder();
    const refuses = (run, message) => expect(() => change(game, run)).toThrow(message);
    refuses((main) => main.sums.push("x"), /each item of .*sums must be a number/);
    refuses((main) => Reflect.set(main.sums, 5, 1), /no gaps/);
    refuses((main) => main.kills.set(1, 1), /keys .* must be text/);
    refuses((main) => main.seen.set({ x: 3, y: 0 }, true), /not a cell of the 3 × 2 board/);
    refuses((main) => Object.assign(main, { sums: Array(1_000_001).fill(0) }), /limit of 1,000,000 items/);
    expect(() => game.getNode("main").bag.push("x")).toThrow(/only inside a tick/);
    expect(() => scripted("export class Main extends Script({ a: list(list(int())) }) {}")).toThrow(/list\(\) holds/);
  });
});

test("undo, clones and saves keep every kind of field", () => {
  const opened = scripted(`export const Pack = defineComponent("pack", { items: list(oneOf(["a", "b"])) });
  export class Main extends Script(${FIELDS}) {
    _ready() { this.heat.set({ x: 2, y: 1 }, 3); this.tree.resizeBoard(4, 2); }
    _input({ action }) {
      const { tree } = this;
      const at = { x: tree.randomInt(4), y: tree.randomInt(2) };
      if (action === "left") {
        const pet = new Node();
        this.addChild(pet);
        pet.add(Pack, { items: ["a"] });
        this.pets.unshift(pet);
        this.owners.set("p" + at.x, pet);
        this.path.push(at, null);
      } else if (action === "right") {
        this.pets[0]?.get(Pack).items.push("b");
        this.kills.set("k" + at.x, at.y);
        this.seen.set(at, true);
        this.notes.set(at, "n" + at.y);
        this.bag = [...this.bag, "x" + at.x].sort();
      } else if (action === "up") {
        this.pets.at(-1)?.free();
        this.bag.shift();
        this.kills.delete("k" + at.x);
        this.heat.fill(at.x / 2);
      } else {
        this.pets.splice(1, 2);
        this.kills.clear();
        this.home = at.y ? at : null;
      }
    } }`);
  expect(opened.game.getNode("main").heat.get({ x: 2, y: 1 })).toBe(3);
  const see = (game) => [game.toJSON().entities, game.getNode("main").pets.map((pet) => pet?.id)];
  const lines = fc.array(fc.constantFrom("left", "right", "up", "down"), { minLength: 8, maxLength: 24 });
  fc.assert(
    fc.property(lines, (played) => expectKept(opened, played, see)),
    { seed: 5, numRuns: 8 },
  );
});

describe("a structured field", () => {
  const Frame = defineComponent("frame", { value: structured() });
  function roundTrip(game, make) {
    const { root, runner, world } = game.tree;
    const column = world.store(Frame).fields.value;
    runner.edit(() => {
      root.add(Frame, { value: make() });
      column.restore(1, JSON.parse(JSON.stringify(column.stored(1))));
    });
    return root.get(Frame).value;
  }

  test("gives back what it was given", () => {
    const game = parseGame({ version: 1 });
    const property = fc.property(fc.anything(), (value) => {
      expect(roundTrip(game, () => [value])).toEqual([value]);
    });
    fc.assert(property, { seed: 4, numRuns: 100 });
  });

  test("keeps nodes, live lists, and what is shared", () => {
    const game = holder();
    const main = game.getNode("main");
    const loop = { main };
    loop.self = loop;
    const [a, b, bag] = roundTrip(game, () => [loop, loop, main.bag]);
    expect([a === b, a.self === a, a === loop, a.main === main, bag === main.bag]).toEqual([
      true,
      true,
      false,
      true,
      true,
    ]);
  });

  test("says where something else is", () => {
    const attempt = () => roundTrip(parseGame({ version: 1 }), () => [1, { later: () => 1 }]);
    expect(attempt).toThrow(
      expect.objectContaining({ cause: Object.assign(new Unstorable("a function"), { path: [1, "later"] }) }),
    );
  });
});
