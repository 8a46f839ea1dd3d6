import fc from "fast-check";
import { Health, Not, Or, Pushable, Wall } from "gridot";
import { expect, test } from "vitest";
import { scripted } from "./scripted.ts";

const LEGEND = {
  a: { script: "Beast" },
  b: { script: "Wolf", wall: {} },
  c: { pushable: {} },
  d: { script: "Wolf", pushable: {}, health: {} },
  e: { wall: {}, health: {} },
};
const SOURCE = `export class Beast extends Script() {}
  export class Wolf extends Beast {}
  export class Main extends Script() { _input({ action }) {
    const { tree } = this;
    const nodes = tree.root.getChildren().slice(1);
    if (action === "left") nodes[tree.randomInt(nodes.length)]?.free();
    else if (action === "up") nodes[tree.randomInt(nodes.length)]?.remove(Wall);
    else tree.spawn("abcde"[tree.randomInt(5)]);
  } }`;

test("queries find what a look at every node finds, oldest first, through changes and undo", () => {
  const { game } = scripted(SOURCE, { legend: LEGEND, map: ["abcde"] });
  const [Beast, Wolf] = ["Beast", "Wolf"].map((name) => game.scene.classes.get(name).Class);
  const kinds = fc.array(fc.constantFrom(Beast, Wolf, Wall, Pushable, Health), { minLength: 1, maxLength: 2 });
  const terms = fc.array(fc.tuple(fc.constantFrom("is", "or", "not"), kinds), { minLength: 1, maxLength: 3 });
  const is = (node) => (kind) => (typeof kind === "function" ? node instanceof kind : node.has(kind));
  const passes = (node, [how, of]) => (how === "is" ? is(node)(of[0]) : of.some(is(node)) === (how === "or"));
  const asked = fc.sample(terms, { seed: 1, numRuns: 30 });
  const line = fc.constantFrom("left", "right", "down", "up", "undo");
  // A few changes are patched into a query's last result, and many make it start afresh.
  const burst = fc.array(line, { minLength: 30, maxLength: 40 });
  for (const lines of fc.sample(fc.oneof(fc.tuple(line), fc.tuple(line, line), burst), { seed: 2, numRuns: 40 })) {
    for (const each of lines) game.input(each);
    const { tree } = game;
    const nodes = [tree.root, ...tree.root.getChildren()];
    for (const each of asked) {
      const found = tree.query(...each.map(([how, of]) => (how === "is" ? of[0] : (how === "or" ? Or : Not)(...of))));
      const expected = nodes.filter((node) => each.every((term) => passes(node, term)));
      expect(found.map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
    }
    expect(tree.count(Beast)).toBe(nodes.filter((node) => node instanceof Beast).length);
  }
});

test("anything else in a query is refused", () => {
  const { tree } = scripted(SOURCE).game;
  expect(() => tree.query("wall")).toThrow(/a query takes components/);
  expect(() => tree.query(Or(Not(Wall)))).toThrow(/a query takes components/);
  expect(() => tree.query(Map)).toThrow(/Map is no component and no script class/);
});
