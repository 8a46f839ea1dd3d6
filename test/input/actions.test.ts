import fc from "fast-check";
import { loadGame, parseGame, Script } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { solve } from "../../src/solver/solve.ts";
import { heldActions, isHoldable } from "../../src/tree/input/held.ts";
import { ample } from "../solver/helpers.ts";

class Echo extends Script() {
  _input({ action, cell }) {
    this.tree.print(cell ? `${action} ${cell.x}/${cell.y}` : `${this.tree.tick} ${action}`);
    if (cell?.x === 2 && cell.y === 1) this.tree.win();
  }
}

const plain = { extends: null, legend: { ".": {} }, scripts: [{ Echo }], nodes: [{ script: "Echo" }] };
const echo = (keys) => testGame(["...", "..."], { ...plain, ...keys });

describe("a pointer action", () => {
  const input = { dig: { pointer: "left" }, go: [] };

  test("gives scripts its cell, also beside another action", () => {
    const game = echo({ input });
    game.input("dig 1|0\nDIG 0 | 01 + go");
    expect(game.log).toEqual(["dig 1/0", "dig 0/1", "2 go"]);
  });

  test.each([
    ["dig 3|0", "(3, 0) is not a cell of the 3 × 2 board"],
    ["dig 0|-1", "is not a cell"],
    ["dig 1.5|0", 'is written "dig X|Y"'],
    ["dig", 'is written "dig X|Y"'],
    ["press dig", "cannot be held"],
  ])("%s is the player's mistake, and no tick", (line, message) => {
    const game = echo({ input });
    expect(() => game.step(line)).toThrow(message);
    expect(game.tick).toBe(0);
  });

  test("is tried on each cell by legalActions and the solver", () => {
    const game = echo({ input: { dig: input.dig } });
    expect(game.legalActions()).toEqual(["dig 2|1"]);
    expect(solve(game, ample)).toMatchObject({ status: "solved", actions: ["dig 2|1"] });
  });

  test("has no arguments of its own", () => {
    expect(() => echo({ input: { dig: { pointer: "left", args: [] } } })).toThrow('leave out "args"');
  });
});

describe("a held key", () => {
  const input = {
    left: { repeat: { delay: 3, every: 2 } },
    right: { repeat: { delay: 1, every: 1 } },
    up: { repeat: false },
    down: [],
  };
  const logOf = (lines) => {
    const game = echo({ clock: 60, input });
    game.input(lines.join("\n"));
    return game.log.join(", ");
  };

  test.each([
    ["repeats by ticks", ["press left", "wait 7", "release left", "wait 9"], "1 left, 4 left, 6 left, 8 left"],
    ["gives nothing as it is released", ["press right", "release right", "release up"], "1 right"],
    ["comes once without repeat", ["press up + press down", "wait 9"], "1 up, 1 down"],
    ["starts again when pressed again", ["press left", "wait", "Press LEFT", "wait 3"], "1 left, 3 left, 6 left"],
    ["repeats before what is new", ["press right", "press up"], "1 right, 2 right, 2 up"],
    [
      "waits while the opposite one, pressed later, is held",
      ["press right", "press left", "wait 3", "release left", "wait"],
      "1 right, 2 left, 5 left, 6 right, 7 right",
    ],
    ["may be tapped within a tick", ["press right + release right", "wait 2"], "1 right"],
  ])("%s", (_, lines, log) => {
    expect(logOf(lines)).toBe(log);
  });

  test("is known to scripts, and asking about it makes players report it", () => {
    const game = echo({ clock: 60, input });
    const holdable = () => game.actions.filter((action) => isHoldable(game.tree, action)).map(({ name }) => name);
    expect(holdable()).toEqual(["left", "right", "up"]);
    game.step(["press down", "press up"]);
    expect([game.tree.isHeld("down"), game.tree.isHeld("left")]).toEqual([true, false]);
    expect(heldActions(game.tree)).toEqual(["down", "up"]);
    expect(holdable()).toContain("down");
    expect(() => game.tree.isHeld("dwon")).toThrow('did you mean "down"?');
  });

  test("that repeated against its opposite in a save of the first release replays as it was played", () => {
    const game = loadGame("test/fixtures/released/opposite-keys.save");
    expect([game.tick, game.undo()]).toEqual([42, true]);
  });

  test("gives way to a scene's own action of that name", () => {
    const game = echo({ input: { press: [], answer: [] } });
    game.input("press\nanswer");
    expect(game.log).toEqual(["1 press", "2 answer"]);
  });

  test("is undone, cloned and saved", () => {
    const scene = { version: 1, extends: "stones", systems: ["input", "push"], clock: 60, input, map: ["....*...."] };
    const line = fc.constantFrom(
      "wait 2",
      "undo",
      ...["left", "right"].flatMap((way) => [`press ${way}`, `release ${way}`]),
    );
    const property = fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      const game = parseGame(scene);
      game.input(lines.join("\n"));
      const copies = [game.clone(), parseGame(game.save()), parseGame({ ...JSON.parse(game.save()), hash: "" })];
      for (const each of [game, ...copies]) each.wait(4);
      expect(copies.map(({ hash }) => hash)).toEqual(copies.map(() => game.hash));
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });
});
