import fc from "fast-check";
import { expect, test } from "vitest";
import { digest, findLevel, gameKey, levelKey, levelKeys } from "../../src/game/identity.ts";

const level = (row, title?) => ({ map: ["######", row, "######"], title });
const [a, b, c] = [level("#@$ .#", "A"), level("#.$@ #", "B"), level("# @$.#", "C")];

test("keys stay as they were stored", () => {
  expect([levelKey(a), gameKey("game.json", "Quest")]).toMatchInlineSnapshot(`
    [
      "40f6ed071a2af649/b0f90668",
      "de0acdd88637845d",
    ]
  `);
});

test("ten thousand similar texts have different digests", () => {
  expect(new Set(Array.from({ length: 10_000 }, (_, n) => digest([`#${n.toString(2)}#`]))).size).toBe(10_000);
});

test("a level is found in any order, and under a new title", () => {
  const check = (order) => {
    const renamed = order.map((one) => ({ ...one, title: "New" }));
    for (const levels of [order, renamed]) expect(findLevel(levelKey(b), levelKeys(levels))).toBe(order.indexOf(b));
  };
  fc.assert(fc.property(fc.shuffledSubarray([a, b, c]), check), { seed: 1 });
});

test("twins are told apart by title, and then by their order", () => {
  const keys = levelKeys([{ ...a, title: "Hard" }, a, b, a]);
  expect(keys.map((key) => findLevel(key, keys))).toEqual([0, 1, 2, 3]);
  expect([0, 1, 3].map((was) => findLevel(levelKey(a), keys, was))).toEqual([1, 1, 3]);
});
