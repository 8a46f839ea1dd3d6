import fc from "fast-check";
import { expect, test } from "vitest";
import { checkLevel } from "../../src/check/level/level.ts";
import { parseGame } from "../../src/index.ts";
import { solve } from "../../src/solver/solve.ts";

const gameOf = (map, chain = false) => parseGame({ version: 1, extends: "sokoban", settings: { chain }, map });
const reasons = (game) => checkLevel(game.scene).map(({ message }) => message);

test.each([
  ["along a wall", ["#######", "#  $  #", "# @ . #", "#     #", "#######"], [/box starts against a wall/]],
  ["beside another", ["#######", "# $$..#", "# @   #", "#######"], [/wedged beside another/, /wedged beside another/]],
  ["behind a bend", ["#######", "###   #", "#.# $ #", "#   @ #", "#######"], [/cannot be pushed to any goal/]],
  ["along a wall with a goal", ["#######", "#  $ .#", "# @   #", "#######"], []],
])("a box %s", (_, map, expected) => {
  expect(reasons(gameOf(map))).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test("stones side by side are not wedged where one pushes the next", () => {
  expect(reasons(gameOf(["#######", "# $$..#", "# @   #", "#######"], true))).toEqual([]);
});

test("no level with a stuck box can be won", () => {
  let stuck = 0;
  const property = (places, chain) => {
    const cells = Array(20).fill(" ");
    for (const [at, place] of places.entries()) cells[place] = "@$$..##"[at];
    const map = [
      "#######",
      ...cells
        .join("")
        .match(/.{5}/g)
        .map((row) => `#${row}#`),
      "#######",
    ];
    const game = gameOf(map, chain);
    if (!reasons(game).some((reason) => /wedged|against a wall|any goal/.test(reason))) return;
    stuck++;
    expect(solve(game, { seconds: 60, now: () => 0 }).status).toBe("unsolvable");
  };
  const places = fc.uniqueArray(fc.nat(19), { minLength: 7, maxLength: 7 });
  fc.assert(fc.property(places, fc.boolean(), property), { seed: 6, numRuns: 80 });
  expect(stuck).toBeGreaterThan(15);
});
