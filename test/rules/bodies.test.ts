import { bodyOf, joinBody, Pushable, Script } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { solve } from "../../src/solver/solve.ts";
import { ample } from "../solver/helpers.ts";

const legend = {
  "*": { count: null },
  "@": { controlled: {}, rigidBody: {} },
  "+": { pushable: { kind: "plank" }, rigidBody: {} },
  "=": { pushable: { kind: "beam" }, rigidBody: {} },
  "&": { pushable: { kind: "pair" }, rigidBody: { name: "pair" } },
};
const systems = ["input", "push", "teleport", "combat"];

describe("a body", () => {
  test.each([
    ["is pushed as one", "*+./.+.", ".*+/..+"],
    ["is stopped as one", "*+./.+#", "*+./.+#"],
    ["is stopped by the edge", "*+./.++", "*+./.++"],
    ["pushes with every part", "*+A../.+B=./...=.", ".*+A./..+B=/....="],
    ["is not joined to another kind", "*+./.=.", ".*+/.=."],
    ["is not joined across a corner", "*+./+..", ".*+/+.."],
    ["may lie apart under one name", "*&./.../&..", ".*&/.../.&."],
    ["may hold a stone", "*+++./.+A+./.+++.", ".*+++/..+A+/..+++"],
    ["may be the hero, and takes one step", "@@../@A..", ".@@./.@A."],
    ["does not teleport", "*+1/.+./1..", ".*+/..+/1.."],
    ["cracks a wall with any part", "*+./.+%", "*+./.+."],
  ])("%s", (_, before, after) => {
    const game = testGame(before.split("/"), { legend, systems });
    game.step("right");
    expect(game).toHaveBoard(after.split("/"));
    game.undo();
    expect(game).toHaveBoard(before.split("/"));
  });

  test("counts as one push, and pushes no other without chains", () => {
    const game = testGame(["*+..", ".+.A"], { legend, systems, settings: { chain: false } });
    game.play("rr");
    expect(game).toHaveBoard([".*+.", "..+A"]);
    expect(game.state).toEqual({ moves: 1, pushes: 1 });
    expect(game).toHaveEmitted("pushed", { times: 2 });
  });

  test("leaves the hero stuck although one of his parts has room", () => {
    expect(testGame(["@@", "@."], { legend })).toBeLost();
  });

  test("is made and moved by a script", () => {
    class Glue extends Script() {
      _input() {
        const stones = this.tree.query(Pushable);
        joinBody(stones);
        this.tree.print(`${bodyOf(stones[1]).length}`);
        stones[0].move("down");
      }
    }
    const keys = { legend, systems, input: { glue: [] }, scripts: [{ Glue }], nodes: [{ script: "Glue" }] };
    const game = testGame(["A.B", "..."], keys);
    game.step("glue");
    expect([game.log, game.board.rows()]).toEqual([["2"], ["...", "A.B"]]);
  });

  test("is moved by the solver", () => {
    const game = testGame(["*+.", ".+.", "..."], { legend, target: ["...", "..+", "..+"] });
    expect(solve(game, ample).status).toBe("unsolvable");
    const roomy = testGame(["...", "*+.", ".+.", "..."], { legend, target: ["...", "...", "..+", "..+"] });
    expect(solve(roomy, { ...ample, optimal: true }).actions).toEqual(["right", "up", "right", "down"]);
  });
});
