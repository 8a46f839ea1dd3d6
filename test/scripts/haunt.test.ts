import { loadGame } from "gridot";
import { testGame } from "gridot/testing";
import { expect, test } from "vitest";
import { solve } from "../../src/solver/solve.ts";
import { ample } from "../solver/helpers.ts";

test("Haunt has no script", () => {
  expect(loadGame("haunt").scene.data.scripts).toEqual([]);
});

test("a ghost that is walled in goes, and its gate opens", () => {
  const game = testGame("g.O@G>", { extends: "haunt" });
  game.play("rr");
  expect(game).toHaveBoard("g.O@G>");
  game.play("l");
  expect(game).toHaveBoard(".O@..>");
  game.play("rrr");
  expect(game).toBeWon();
});

test("a ghost's touch is fatal, and so is a second step on spikes", () => {
  for (const [rows, moves] of [
    ["g.@G>", "l"],
    ["@^^>", "rr"],
  ]) {
    const game = testGame(rows, { extends: "haunt" });
    game.play(moves);
    expect(game).toBeLost();
  }
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])("level %i is won by its solution", (level) => {
  const game = loadGame("haunt", { level });
  const { solution } = game.scene.data;
  if (typeof solution === "string") game.play(solution);
  else game.input(solution.join("\n"));
  expect(game).toBeWon();
});

test.each([
  [1, "a stone", { "legend.O": {} }],
  [3, "the first stone", { "map.3": "#..+.g###" }],
  [3, "the second stone", { "map.2": "#.....G>#" }],
  [4, "a heart to spare", { "legend.@.health.max": 1 }],
  [5, "the wells", { "legend.1": {} }],
  [
    6,
    "a stone that teleports",
    {
      "legend.O": { pushable: {}, rigidBody: {} },
      "map.3": "#.OQ1.###",
      "legend.Q": { pushable: { kind: "Q" }, rigidBody: {} },
    },
  ],
  [7, "the poltergeist's pushes", { "legend.p.mover.pushes": false }],
  [8, "the poltergeist's pushes", { "legend.p.mover.pushes": false }],
])("level %i cannot be won without %s", (level, _lesson, set) => {
  expect(solve(loadGame("haunt", { level, set }), ample).status).toBe("unsolvable");
});
