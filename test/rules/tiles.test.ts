import { Ghost, Script } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { checkLevel } from "../../src/check/level/level.ts";
import { solve } from "../../src/solver/solve.ts";
import { ample } from "../solver/helpers.ts";

const tiles = { rock: { layer: "walls", solid: true }, moss: { layer: "ground" } };
const rocky = (rows, keys) =>
  testGame(rows, { tiles, legend: { "=": { tile: "rock" }, ",": { tile: "moss" } }, ...keys });

describe("a solid tile", () => {
  test("stops the hero and stones, as no other tile does", () => {
    const game = rocky(["*A,=", "=..."]);
    game.play("drrr");
    expect(game).toHaveBoard([".*A=", "=..."]);
  });

  test("can leave the hero stuck", () => {
    expect(rocky("=*A=")).toBeLost();
  });

  test("is known to the solver and to check", () => {
    const around = rocky(["*=A.", "...."], { target: ["...A", "...."] });
    expect(solve(around, ample).status).toBe("unsolvable");
    expect(solve(rocky(["*=.A.", "....."], { target: ["....A", "....."] }), ample).actions).toHaveLength(5);
    const { scene } = rocky("*A.=.", { target: "....A" });
    expect(checkLevel(scene).map(({ message }) => message)).toEqual([expect.stringContaining("walls keep it out")]);
  });

  test("stops Pac-Man and the ghosts", () => {
    const game = rocky(".= b = @", { extends: "pacman" });
    game.wait(100);
    expect([game.getNode("pacman").position.x, game.state.lives]).toEqual([6, 3]);
  });

  test("that goes opens a ghost's way out, and undo closes it again", () => {
    class Digger extends Script() {
      _input({ action }) {
        if (action === "down") this.tree.tiles.remove({ x: 13, y: 0 }, "rock");
      }
    }
    const keys = { extends: "pacman", scripts: [{ Digger }], nodes: [{ script: "Digger" }] };
    const game = rocky(".#@          =-b", keys);
    const modeAfter = (ticks) => game.wait(ticks) && game.getNode("blinky").get(Ghost).mode;
    expect(modeAfter(100)).toBe("leaving");
    game.step("down");
    expect(modeAfter(30)).toBe("chase");
    game.back();
    expect(modeAfter(30)).toBe("leaving");
  });
});
