import fc from "fast-check";
import { explainRule } from "gridot";
import "gridot/testing";
import { expect, test } from "vitest";
import { watchRules } from "../../../src/rules/rewrite/watch.ts";
import { gameOf, PUSH, play } from "./board.ts";

const BODY = ["rigid [ > player | a ] -> [ > player | > a ]"];

// The question is about the last rule, and the cell at `x` in the top row.
test.each([
  [PUSH, "@A.", "right", 1, "fired", "The rule fired at (0, 0)."],
  [PUSH, "@x.", "right", 0, "mismatch", '"ab" does not match at (1, 0): the cell has only x.'],
  [
    PUSH,
    "@A ..",
    "down",
    1,
    "mismatch",
    '"> player" does not match at (0, 0): player is moving down, not moving right.',
  ],
  [PUSH, "@A", undefined, 0, "mismatch", "player is standing still, not moving right."],
  [`left ${PUSH}`, "@..", "left", 0, "mismatch", "it goes off the board beyond (0, 0)"],
  ["[ player no ax ] -> win", "x@", "left", 0, "mismatch", '"player" does not match at (0, 0)'],
  ["late [ player no ax ] -> win", "x@", "left", 0, "mismatch", "the cell has x. A late rule sees the board after"],
  [
    "[ player ] [ b y ] -> win",
    "@.B",
    "left",
    0,
    "mismatch",
    'Pattern 2 matches nowhere. At best, "y" does not match at (2, 0)',
  ],
  ["[ > player | ... | a x ] -> win", "@..A.", "right", 0, "mismatch", '"x" does not match at (3, 0)'],
  [["[ a ] -> [ c ]", PUSH], "@A.", "right", 0, "mismatch", "has only c. Rule 0 had fired in that cell earlier"],
  ["[ a x ] -> [ a x ]", "*", "left", 0, "unchanged", "would change nothing"],
  ["right [ a | a ] -> [ b | b ]", "AAA", "left", 2, "preempted", "another match of rule 0 changed these cells first"],
  [["[ > player | a ] -> cancel", PUSH], "@A.", "right", 0, "untried", "rule 0 cancelled the turn first"],
  [["late [ player ] -> cancel", PUSH], "@A.", "right", 0, "undone", "but rule 0 cancelled the turn"],
  [BODY, "@A#", "right", 0, "undone", "a rigid movement of its group was blocked"],
  [["[ a ] -> [ right a ] again", "late [ a x ] -> [ b ]"], "A..x", "up", 3, "fired", "in repeat 2 of the turn"],
])("%j on %j with %s", (rules, map, input, x, outcome, message) => {
  const game = gameOf(rules, map);
  const { hash } = game;
  const explanation = explainRule(game, { rule: [rules].flat().length - 1, input, cell: { x, y: 0 } });
  expect(explanation).toMatchObject({ outcome, message: expect.stringContaining(message) });
  expect([game.hash, game.tick]).toEqual([hash, 0]);
});

test("without a cell, a rule that lacks a tile is explained where its moving tile is", () => {
  const { mismatch } = explainRule(gameOf(PUSH, ".A.@."), { rule: 0, input: "right" });
  expect(mismatch).toMatchObject({ cell: { x: 4, y: 0 }, term: "ab" });
});

test("a mismatch has its cell, and its place in the rule", () => {
  expect(explainRule(gameOf(PUSH, "@.A"), { rule: "> AB", input: "right" })).toMatchObject({
    direction: "right",
    cells: [{ x: 0 }, { x: 1 }],
    mismatch: { cell: { x: 1, y: 0 }, term: "ab", offset: PUSH.indexOf("ab") },
  });
});

test.each([
  [{ rule: 2 }, "no rule at index 2"],
  [{ rule: "wall" }, 'no rule contains "wall"'],
  [{ rule: "player" }, "at indexes 0, 1"],
  [{ rule: 0, cell: { x: 9, y: 0 } }, "not on the board"],
])("the question %j is refused", (question, message) => {
  expect(() => explainRule(gameOf([PUSH, "[ player x ] -> win"], "@A."), question)).toThrow(message);
});

test("a rule with a command is explained as fired exactly where it fires, and otherwise as a mismatch", () => {
  const cell = fc.constantFrom(
    "",
    "player",
    "ab",
    "x",
    "no ax",
    "> player",
    "parallel player",
    "stationary a",
    "loaded",
  );
  const pattern = fc
    .tuple(fc.array(cell, { minLength: 1, maxLength: 2 }), fc.option(cell))
    .map(([cells, last]) => `[ ${[...cells, ...(last === null ? [] : ["...", last])].join(" | ")} ]`);
  const map = fc.array(fc.stringMatching(/^[.@ABx*]{4}$/), { minLength: 3, maxLength: 3 });
  const outcomes = new Set();
  const holds = (patterns, rows, input, x) => {
    const game = gameOf([PUSH, `${patterns.join(" ")} -> emit seen`], rows.join(" "));
    const { outcome } = explainRule(game, { rule: 1, input, cell: { x, y: 1 } });
    const cells = [];
    watchRules(game.tree, (fired) => fired.index === 1 && cells.push(...fired.cells));
    game.step(input);
    expect(outcome).toBe(cells.some((at) => at.x === x && at.y === 1) ? "fired" : "mismatch");
    outcomes.add(outcome);
  };
  const patterns = fc.array(pattern, { minLength: 1, maxLength: 2 });
  fc.assert(fc.property(patterns, map, fc.constantFrom("left", "down"), fc.nat(3), holds), { seed: 1, numRuns: 80 });
  expect(outcomes.size).toBe(2);
});

test("toHaveFired looks at the last tick, and says why a rule did not fire", () => {
  const game = play(gameOf(PUSH, "@.A."), "r");
  expect(() => expect(game).toHaveFired(PUSH)).toThrow('"ab" does not match at (1, 0): the cell is empty');
  play(game, "r");
  expect(game).toHaveFired("> ab", { cell: { x: 2, y: 0 }, times: 1 });
  expect(game).not.toHaveFired(0, { cell: { x: 0, y: 0 } });
});
