import fc from "fast-check";
import { defineSystem, loadGame, Script } from "gridot";
import { testGame } from "gridot/testing";
import { expect, test } from "vitest";
import { searchAnyGame } from "../../src/solver/general/search.ts";
import { finish } from "../../src/solver/outcome.ts";
import { solve } from "../../src/solver/solve.ts";
import { tunedSearchFor } from "../../src/solver/tuned.ts";
import { ample, limits, statusAfter, stoneLevels } from "./helpers.ts";

test("tuned and general searches agree, in every variant, also in the middle of a game", () => {
  const seen = new Set();
  fc.assert(
    fc.property(stoneLevels, fc.stringMatching(/^[lrud]{0,6}$/), ({ rows, keys }, played) => {
      const game = testGame(rows, keys);
      game.play(played);
      fc.pre(game.status === "playing");
      const shortest = finish(searchAnyGame(game, limits(true)));
      seen.add(`${tunedSearchFor(game)?.name} ${shortest.status}`);
      expect(solve(game, { ...ample, optimal: true }).actions.length).toBe(shortest.actions.length);
      const variant = played.length;
      for (const { status, actions } of [
        solve(game, { ...ample, variant }),
        finish(searchAnyGame(game, { ...limits(false), variant })),
      ]) {
        expect(status).toBe(shortest.status);
        expect(statusAfter(game, actions) === "won").toBe(status === "solved");
      }
    }),
    { seed: 5, numRuns: 150 },
  );
  expect([...seen].sort()).toEqual(["sokoban solved", "sokoban unsolvable", "stones solved", "stones unsolvable"]);
});

const ROWS = ["*A.%.1", "..b..1"];
const TARGET = ["....A.", "......"];
const searchOf = (keys, rows = ROWS) => tunedSearchFor(testGame(rows, { target: TARGET, ...keys }))?.name;

test("the rules choose the search, whatever the scene is called or its glyphs are", () => {
  expect(tunedSearchFor(loadGame("sokoban"))?.name).toBe("sokoban");
  expect(tunedSearchFor(loadGame("sokoban", { set: { "settings.chain": true } }))?.name).toBe("stones");
  expect(searchOf({ title: "Sokoban", generator: "sokoban" })).toBe("stones");
  const own = testGame(["hc.x"], {
    extends: null,
    clock: "turns",
    systems: ["input", "push", "match-target"],
    settings: { chain: false },
    legend: { ".": {}, h: { controlled: {} }, c: { pushable: {}, groups: ["crates"] }, x: { goal: {} } },
  });
  expect(tunedSearchFor(own)?.name).toBe("sokoban");
});

class Watcher extends Script() {}
const impostor = defineSystem("gravity", () => () => {});
const order = (systems) => ({ systems: ["input", ...systems.split(" "), "match-target"] });

test.each([
  ["a scripted node", { scripts: [{ Watcher }], nodes: [{ script: "Watcher" }] }],
  ["a system of the user's", { scripts: [{ impostor }], systems: ["...", "gravity"] }],
  ["systems in another order", order("push teleport change-kind combat")],
  ["a system twice", order("push change-kind teleport teleport combat")],
  ["no teleport system", order("push change-kind combat")],
  ["no change-kind system", order("push teleport combat")],
  ["no combat system", order("push change-kind teleport")],
  ["a missing direction", { input: { up: null } }],
  ["a second hero", { nodes: [{ controlled: {}, position: { x: 0, y: 1 } }] }],
  ["a sleeping hero", { legend: { "*": { controlled: { active: false } } } }],
  ["a hero that can be pushed", { legend: { "*": { pushable: {} } } }],
  ["two stones in a cell", { nodes: [{ pushable: {}, position: { x: 1, y: 0 } }] }],
  ["a stone off the board", { nodes: [{ pushable: {} }] }],
  ["a teleporter that does not wait", { legend: { "0-9": { teleporter: { waits: false } } } }],
  ["a third teleporter", { nodes: [{ teleporter: { channel: "1" }, position: { x: 0, y: 1 } }] }],
  ["a cracked wall that stays", { legend: { "%": { connections: [] } } }],
  [
    "a cracked wall that frees another",
    { legend: { "%": { connections: [{ signal: "defeated", to: "/hero", method: "free" }] } } },
  ],
  ["a further connection", { legend: { "a-z": { connections: [{ signal: "entered", method: "free" }] } } }],
  ["a wall that is not solid", { legend: { "%": { wall: { solid: false } } } }],
  ["a timer", { nodes: [{ timer: { wait: 3 } }] }],
  ["spare goals among stones", { settings: { fillEveryGoal: false }, target: ["....AA", "......"] }],
])("%s leaves the game to the general search", (_name, keys) => {
  expect(searchOf(keys)).toBeUndefined();
});

test("a rule that frees a cornered box is honoured", () => {
  class Spring extends Script() {
    _process() {
      const box = this.board.at({ x: 3, y: 0 })[0];
      if (box?.name === "box") box.position = { x: 0, y: 0 };
    }
  }
  const keys = { extends: "sokoban", legend: { $: { name: "box" } } };
  expect(solve(testGame([".@$ "], keys), ample).status).toBe("unsolvable");
  const sprung = testGame([".@$ "], { ...keys, scripts: [{ Spring }], nodes: [{ script: "Spring" }] });
  expect(solve(sprung, ample).actions).toEqual(["right"]);
});
