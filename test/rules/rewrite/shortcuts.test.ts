import fc from "fast-check";
import { expect, test } from "vitest";
import { watchRules } from "../../../src/rules/rewrite/watch.ts";
import { boardOf, gameOf } from "./board.ts";

const cell = fc.constantFrom("", "", "player", "a", "b", "x", "y", "no x", "no ax", "a x", "> a", "> player", "b no y");
const rule = fc
  .tuple(
    fc.constantFrom("", "right", "vertical", "late"),
    fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 3 }),
  )
  .map(([opening, pairs]) => {
    const text = `${opening} [ ${pairs.map(([left]) => left).join(" | ")} ] -> [ ${pairs.map(([, right]) => right).join(" | ")} ]`;
    return opening === "late" ? text.replaceAll("> player", "player").replaceAll("> a", "a") : text;
  });
// Wide enough that a bit set has several words.
const map = fc
  .array(fc.stringMatching(/^[...@ABxy*#]{12}$/), { minLength: 5, maxLength: 5 })
  .map((rows) => rows.join(" "));
const inputs = fc.array(fc.constantFrom("left", "right", "up", "down", "undo"), { minLength: 6, maxLength: 6 });

const cellsOf = ({ board, tree }) => board.cells().map((at) => tree.tiles.at(at).join());

function outcome(game, line) {
  try {
    game.input(line);
    return cellsOf(game);
  } catch (error) {
    return error.message.includes("loops for ever") ? "endless" : error;
  }
}

// A command keeps a rule from every shortcut, and a clone begins with all rules awake.
test("rules do the same without the shortcuts that make them fast", () => {
  let changed = 0;
  const holds = (rules, rows, lines) => {
    const fast = gameOf(rules, rows);
    let plain = gameOf(
      rules.map((text) => `${text} emit fired`),
      rows,
    );
    for (const line of lines) {
      plain = plain.clone();
      watchRules(plain.tree, () => {});
      const before = boardOf(fast);
      const result = outcome(fast, line);
      if (result === "endless") return;
      expect(result).toEqual(outcome(plain, line));
      if (boardOf(fast) !== before) changed++;
    }
  };
  fc.assert(fc.property(fc.array(rule, { minLength: 2, maxLength: 4 }), map, inputs, holds), { seed: 1, numRuns: 60 });
  expect(changed).toBeGreaterThan(100);
});
