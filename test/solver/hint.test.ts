import { loadGame } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { requestHint } from "../../src/platform/node/workers/hints.ts";
import { findHint } from "../../src/solver/hint.ts";
import { solve } from "../../src/solver/solve.ts";
import { ample, rink } from "./helpers.ts";

const corridor = () => testGame(["#.....", "*A...."], { target: ["......", "...A.."] });
const overshot = () => {
  const game = testGame(["*A....", "......", "......"], { target: ["......", "..A...", "......"] });
  game.play("r");
  return game;
};

describe("findHint", () => {
  test("leads to a win by the fewest moves", () => {
    const game = rink(1);
    for (let left = solve(game, { ...ample, optimal: true }).actions.length; left > 0; left--) {
      const hint = findHint(game, ample);
      expect(hint).toMatchObject({ kind: "move", movesLeft: left });
      game.step(hint.action);
    }
    expect(game).toBeWon();
    expect(findHint(game, ample)).toEqual({ kind: "unknown" });
  });

  test("needs no further search while it is followed", () => {
    const game = corridor();
    game.step(findHint(game, ample).action);
    expect(findHint(game, { ...ample, seconds: 0 })).toEqual({ kind: "move", action: "right", movesLeft: 1 });
  });

  test.each([0, 1, 2, 5, 12])(
    "counts the presses of back, %i moves after the mistake, and none for a bump",
    (later) => {
      const game = testGame([".....", "*A...", "....."], { target: [".....", "...A.", "....."] });
      // The last of these pushes the stone against the edge.
      game.play("urd");
      for (let move = 0; move < later; move++) game.play(move % 2 ? "r" : "ll");
      expect(findHint(game, ample)).toEqual({ kind: "lost", undos: later + 1 });
    },
  );

  test("offers no undo when the level was lost from the start, even after a restart", () => {
    const game = overshot();
    expect(findHint(game, ample)).toEqual({ kind: "lost", undos: undefined });
    game.restart();
    game.play("d");
    expect(findHint(game, ample)).toEqual({ kind: "lost", undos: undefined });
  });

  test("knows nothing without time, or in real time", () => {
    expect(findHint(rink(3), { ...ample, seconds: 0 })).toEqual({ kind: "unknown" });
    expect(findHint(loadGame("pacman"), ample)).toEqual({ kind: "unknown" });
  });
});

describe("requestHint", () => {
  test("gives the same hint from a thread, with the user's scripts and the history", async () => {
    const game = rink(1);
    for (const moves of ["", "dd"]) {
      game.play(moves);
      expect(await requestHint(game).result).toEqual(findHint(game.clone(), ample));
    }
    const lost = testGame([".....", "*A...", "....."], { target: [".....", "...A.", "....."] });
    lost.play("urdl");
    expect(await requestHint(lost).result).toEqual({ kind: "lost", undos: 2 });
  });

  test("can be cancelled", async () => {
    const { result, cancel } = requestHint(rink(3));
    cancel();
    expect(await result).toEqual({ kind: "unknown" });
  });
});
