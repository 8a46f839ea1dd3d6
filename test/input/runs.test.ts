import { loadGame, parseGame } from "gridot";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support.ts";

const DIE = `import { Script } from "gridot";
export class Die extends Script() {
  _ready() { this.tree.print(this.tree.level + ": " + this.tree.randomInt(1e9)); }
  _input() { this.tree.win(); }
}`;

function scene(keys) {
  const game = { version: 1, scripts: ["./die.ts"], nodes: [{ script: "Die" }], legend: { ".": {} }, ...keys };
  return folderWith({ "die.ts": DIE, "game.json": game });
}

function throws(path, count, options) {
  const found = [];
  for (let game = loadGame(path("game.json"), options); game && found.length < count; game = game.nextLevel())
    found.push(game.log[0].split(": ").map(Number));
  return found;
}

const levels = [{ map: ["."] }, { map: [".."] }];

describe("random runs", () => {
  test("give each level numbers of its own, and the same ones for the same seed", () => {
    const path = scene({ seed: "random", levels });
    const [[, first], [, second]] = throws(path, 2, { seed: 7 });
    expect(first).not.toBe(second);
    expect(throws(path, 1, { seed: 7, level: 2 })).toEqual([[2, second]]);
    expect(throws(path, 2, { seed: 8 }).flat()).not.toContain(second);
    expect(throws(path, 2)).toEqual(throws(path, 2));
  });

  test("leave any other game's levels with the numbers of the seed", () => {
    const [[, first], [, second]] = throws(scene({ levels }), 2, { seed: 7 });
    expect(first).toBe(second);
  });
});

describe("an endless game", () => {
  test("plays its last level again and again, with new numbers", () => {
    const path = scene({ endless: true, levels });
    const found = throws(path, 5);
    expect(found.map(([level]) => level)).toEqual([1, 2, 3, 4, 5]);
    expect(new Set(found.map(([, number]) => number)).size).toBe(5);
    expect(loadGame(path("game.json"), { level: 900 }).board.width).toBe(2);
  });

  test("goes on from a save", () => {
    const path = scene({ endless: true, map: ["."] });
    const game = loadGame(path("game.json"), { level: 3 });
    game.step("left");
    const restored = parseGame(game.save(), { scene: path("game.json") });
    expect([restored.hash, restored.undo()]).toEqual([game.hash, true]);
    expect(restored.nextLevel().hash).toBe(game.nextLevel().hash);
    expect(restored.nextLevel().tree.level).toBe(4);
  });
});
