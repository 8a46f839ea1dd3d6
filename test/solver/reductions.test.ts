// Each reduction of the general search against a plain breadth-first search, on generated games.
// SEED and ROUNDS choose other games, and more of them.

import fc from "fast-check";
import { Controlled, Pushable, Script } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { Simulator } from "../../src/game/simulator.ts";
import { modelOf } from "../../src/solver/general/model.ts";
import { Reductions } from "../../src/solver/general/reductions.ts";
import { searchFromStart } from "../../src/solver/general/search.ts";
import { NO_SPOT, NOT_A_WALK } from "../../src/solver/general/walker.ts";
import { solve } from "../../src/solver/solve.ts";
import { fewestLines, gameOf, ruleScenes } from "./generated-rules.ts";
import { ample, statusAfter } from "./helpers.ts";

const seed = Number(process.env.SEED ?? 1);
const runs = (count) => ({ seed, numRuns: count * Number(process.env.ROUNDS ?? 1), endOnFailure: true });
const ACTIONS = ["left", "right", "up", "down", "action"];
const walks = (minLength, maxLength) => fc.array(fc.constantFrom(...ACTIONS), { minLength, maxLength });
const tilesOf = ({ tree }) => tree.tiles.columns.map(({ data }) => String.fromCharCode(...data)).join();

/** The status that `solve` must give, which is also checked with the solution's length. */
function expectRightAnswers(game, lines, keyOf) {
  const fewest = fewestLines(game, lines, keyOf);
  const withWaiting = fewest === Infinity ? fewestLines(game, [...lines, "wait"], keyOf) : fewest;
  fc.pre(withWaiting !== undefined);
  const status = fewest < Infinity ? "solved" : withWaiting < Infinity ? "unknown" : "unsolvable";
  for (const optimal of [false, true]) {
    const found = solve(game, { ...ample, optimal });
    if (found.reason === "restart") continue;
    expect(found.status).toBe(status);
    expect(statusAfter(game, found.actions) === "won").toBe(status === "solved");
    if (optimal && status === "solved") expect(found.actions).toHaveLength(fewest);
  }
  return status;
}

describe("games of rules", () => {
  test("get the answers of a plain search, also from the middle of a game", () => {
    const seen = new Set();
    fc.assert(
      fc.property(ruleScenes, fc.oneof(fc.constant([]), walks(1, 5)), (scene, played) => {
        const game = gameOf(scene);
        fc.pre(game !== undefined);
        for (const action of played) game.step(action);
        // Where a restart leads depends on the way to a position, which the plain search does not tell apart.
        fc.pre(game.status === "playing" && !(played.length > 0 && scene.rules.join().includes("checkpoint")));
        seen.add(expectRightAnswers(game, ACTIONS, tilesOf));
      }),
      runs(60),
    );
    expect([...seen]).toEqual(expect.arrayContaining(["solved", "unsolvable"]));
  });

  test("are not lost with the player's death in one branch", () => {
    const [scene] = fc.sample(ruleScenes, { seed, numRuns: 1 });
    const rules = ["[ action player | crate ] -> [ | ]", "[ > player | crate ] -> [ > player | ]"];
    const game = gameOf({
      ...scene,
      rules,
      win: ["some player on goal"],
      map: ["pc.g"],
      input: { action: [], right: [] },
    });
    expect(solve(game, { ...ample, actionsOnly: true }).actions).toEqual(["right", "right", "right"]);
  });

  test("play the same without their decoration, where that is called exact", () => {
    let simplified = 0;
    fc.assert(
      fc.property(ruleScenes, walks(25, 25), (scene, actions) => {
        const game = gameOf(scene);
        fc.pre(game !== undefined && !scene.rules.join().includes("restart"));
        const simulator = new Reductions(game).simulator(false);
        for (const action of actions) {
          if (game.status !== "playing") break;
          game.step(action);
          simulator.step(simulator.actions()[ACTIONS.indexOf(action)]);
          expect(simulator.status).toBe(game.status);
          const players = ({ tree }) =>
            ["left", "right"].flatMap((kind) => tree.tiles.cellsOf(kind)).map(JSON.stringify);
          expect(players(simulator).sort()).toEqual(players(game).sort());
        }
        simplified += Number(tilesOf(simulator) !== tilesOf(game));
      }),
      runs(100),
    );
    expect(simplified).toBeGreaterThan(20);
  });

  test("step just as predicted, and are never won from a dead end", () => {
    const counts = { predicted: 0, deadEnds: 0 };
    fc.assert(
      fc.property(ruleScenes, walks(40, 40), (scene, path) => {
        const game = gameOf(scene);
        fc.pre(game !== undefined);
        const simulator = new Simulator(game);
        const { walker, isDeadEnd } = modelOf(simulator);
        let wasDead = false;
        for (const next of path) {
          wasDead ||= isDeadEnd();
          simulator.commit();
          for (const action of [0, ...simulator.actions()]) {
            const spot = walker.lift();
            const target =
              spot !== NO_SPOT && walker.preparePrediction(spot) ? walker.predict(spot, action) : NOT_A_WALK;
            simulator.revert();
            const result = simulator.step(action);
            if (wasDead) expect(simulator.status).not.toBe("won");
            if (target !== NOT_A_WALK) {
              expect([result === "restarted", simulator.status, walker.spotAfterTick(spot)]).toEqual([
                false,
                "playing",
                target,
              ]);
              counts.predicted++;
            }
            simulator.revert();
          }
          simulator.step(simulator.actions()[ACTIONS.indexOf(next)]);
          if (simulator.status !== "playing") break;
        }
        counts.deadEnds += Number(wasDead);
      }),
      runs(100),
    );
    expect(counts.predicted).toBeGreaterThan(2000);
    expect(counts.deadEnds).toBeGreaterThan(10);
  });

  test("can be searched one after another in a warm simulator", () => {
    const [first, ...others] = fc.sample(ruleScenes, { seed, numRuns: 25 });
    const sokoban = {
      rules: ["[ > player | load ] -> [ > player | > load ]"],
      win: ["all goal on load"],
      settings: {},
    };
    const simulator = new Simulator(gameOf({ ...first, ...sokoban }));
    for (const scene of others) {
      const game = gameOf({ ...scene, ...sokoban });
      for (const [layer, { data }] of game.tree.tiles.columns.entries())
        for (const [cell, kind] of data.entries()) simulator.tree.tiles.columns[layer].write(cell, kind);
      simulator.rebase();
      const fewest = fewestLines(game, ACTIONS, tilesOf, Infinity);
      const { status, actions } = searchFromStart(simulator, { optimal: true });
      expect(status === "solved" ? actions.length : Infinity).toBe(fewest);
      expect(searchFromStart(simulator).status).toBe(status);
    }
  });
});

describe("games of nodes", () => {
  const at = (node, x, y) => node.position.x === x && node.position.y === y;
  /** Some of these tell like stones apart, by their order. */
  const CONDITIONS = [
    (stones, x, y) => stones.some((stone) => at(stone, x, y)),
    (stones, x, y) => stones.length > 0 && at(stones[0], x, y),
    (stones, x, y) => stones.length > 1 && at(stones[1], x, y),
    (stones) => stones.length > 1 && stones[0].position.y > stones[1].position.y,
    (stones, x) => stones.every(({ position }) => position.x === x),
    (stones) => stones.length === 0,
  ];
  const TRAPS = [
    () => {},
    (body) => body.has(Pushable) && body.free(),
    (body, direction) => direction && body.move(direction),
    (body) => body.has(Controlled) && body.tree.lose(),
    (body) => body.has(Controlled) && body.tree.restart(),
  ];
  const scenes = fc.noBias(
    fc.record({
      order: fc.shuffledSubarray([...Array(12).keys()], { minLength: 12 }),
      condition: fc.constantFrom(...CONDITIONS),
      trap: fc.constantFrom(...TRAPS),
      x: fc.nat(3),
      y: fc.nat(2),
      played: fc.stringMatching(/^[lrud]{0,3}$/),
    }),
  );
  const keyOf = ({ tree }) =>
    JSON.stringify([...tree.query(Controlled), ...tree.query(Pushable)].map((node) => [node.$serial, node.position]));

  test("get the answers of a plain search, whether or not a script tells like nodes apart", () => {
    const seen = new Set();
    fc.assert(
      fc.property(scenes, ({ order, condition, trap, x, y, played }) => {
        class Rules extends Script() {
          _settle() {
            if (condition(this.tree.query(Pushable), x, y)) this.tree.win();
          }
          spring(body, direction) {
            trap(body, direction);
          }
        }
        const rows = order.map((place) => "*AA^"[place] ?? ".").join("");
        const game = testGame(rows.match(/.{4}/g), {
          systems: ["input", "push", "scripts"],
          scripts: [{ Rules }],
          nodes: [{ name: "rules", script: "Rules" }],
          legend: { "^": { connections: [{ signal: "entered", to: "/rules", method: "spring" }] } },
        });
        game.play(played);
        fc.pre(game.status === "playing");
        seen.add(expectRightAnswers(game, ACTIONS.slice(0, 4), keyOf));
      }),
      runs(60),
    );
    expect([...seen].sort()).toEqual(["solved", "unsolvable"]);
  });
});
