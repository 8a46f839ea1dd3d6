import { defineSystem, Script, Wall } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { solve } from "../../src/solver/solve.ts";
import { ample } from "../solver/helpers.ts";

const raze = (tree) => {
  for (const wall of tree.query(Wall)) wall.free();
};

/** A hero behind a wall, with a script that may open it. */
const walledIn = (Rule, keys) =>
  testGame("*#A.", { target: "...A", scripts: [{ Rule }], nodes: [{ script: "Rule" }], ...keys });

describe("a game is not stuck", () => {
  test("before a gate opens at a later tick", () => {
    class Rule extends Script() {
      _process() {
        if (this.tree.tick >= 3) raze(this.tree);
      }
    }
    const game = walledIn(Rule);
    expect(game.legalActions()).toEqual(["left", "right", "up", "down"]);
    expect(solve(game, ample).status).toBe("solved");
    expect(game.play("6r") && game.status).toBe("won");
  });

  test("while its actions are refused for a time", () => {
    class Rule extends Script() {
      _input() {
        if (this.tree.tick < 3) this.tree.refuse("not yet");
        raze(this.tree);
      }
    }
    const game = walledIn(Rule);
    expect(game.legalActions()).toEqual([]);
    expect(solve(game, ample).status).not.toBe("unsolvable");
    game.input("wait 2\nright\nright");
    expect(game).toBeWon();
  });

  test("while an action takes free text", () => {
    class Rule extends Script() {
      _input({ args }) {
        if (args[0] === "sesame") raze(this.tree);
      }
    }
    const game = walledIn(Rule, { input: { say: { args: [{ name: "word" }] } } });
    expect(game).toBePlaying();
    expect(solve(game, ample).status).toBe("unknown");
  });

  test.each([
    [["input", "push", "magic", "match-target", "stuck"]],
    [["input", "push", "match-target", "stuck", "magic"]],
  ])("while an end system has an action to handle, in %j", (systems) => {
    const zap = (tree) => () => tree.input.some(({ action }) => action === "zap") && raze(tree);
    const scripts = [{ magic: defineSystem("magic", zap, { phase: "end" }) }];
    const game = testGame("*#A.", { target: "...A", scripts, systems, input: { zap: [] } });
    expect(game.legalActions()).toEqual(["zap"]);
    expect(solve(game, { ...ample, optimal: true }).actions).toEqual(["zap", "right", "right"]);
  });
});

describe("a game is stuck", () => {
  test("whatever was read in a move that has been undone", () => {
    class Rule extends Script() {
      _input({ action }) {
        if (action === "left" && this.tree.query(Wall).length === 0) this.tree.print(`${this.tree.tick}`);
      }
    }
    const game = testGame("*1#1", { target: "A...", scripts: [{ Rule }], nodes: [{ script: "Rule" }] });
    game.tree.world.tickWasRead = true;
    game.step("right");
    expect(game).toBeLost();
  });

  test("only after the calls that an end system has deferred", () => {
    class Rule extends Script() {
      note() {
        this.tree.print("noted");
      }
    }
    const once = (tree) => () => tree.getNode("rule").callDeferred("note");
    const scripts = [{ Rule, once: defineSystem("once", once, { phase: "end" }) }];
    const game = testGame("*#", {
      scripts,
      nodes: [{ name: "rule", script: "Rule" }],
      systems: ["push", "once", "stuck"],
    });
    expect([game.status, game.log]).toEqual(["lost", ["noted"]]);
  });
});
