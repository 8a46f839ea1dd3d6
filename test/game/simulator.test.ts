import fc from "fast-check";
import { loadGame } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { Simulator, START } from "../../src/game/simulator.ts";
import { captureState } from "../../src/game/state.ts";
import { TranspositionTable } from "../../src/solver/shared/transposition-table.ts";
import { scripted } from "../ecs/scripted.ts";

const jumps = fc.array(fc.tuple(fc.nat(), fc.array(fc.nat(), { maxLength: 6 })), { minLength: 20 });
const GAMES = [
  ["stones", 12],
  ["dungeon", 5],
  ["pacman", 1],
  ["moonflower", 7],
  ["snake", 1],
  ["blocks", 1],
];

test.each(GAMES)(
  "positions of %s come back in any order, and are equal just when their snapshots are",
  (name, level) => {
    const start = loadGame(name, { level });
    fc.assert(
      fc.property(jumps, (plan) => {
        const simulator = new Simulator(start);
        const { world, tree } = simulator;
        const stateOf = () =>
          JSON.stringify([{ ...captureState(world), tally: null }, tree.board.rows(), world.tickWasRead && world.tick]);
        simulator.run(() => {
          const known = [{ snapshot: START, state: stateOf() }];
          for (const [choice, picks] of plan) {
            const from = known[choice % known.length];
            simulator.load(from.snapshot);
            expect(stateOf()).toBe(from.state);
            for (const pick of picks) simulator.step(simulator.actions().at(pick % simulator.actions().length));
            const reached = { snapshot: simulator.store(), state: stateOf() };
            for (const other of known)
              expect(`${other.snapshot}` === `${reached.snapshot}`).toBe(other.state === reached.state);
            known.push(reached);
          }
        });
      }),
      { seed: 3, numRuns: 2 },
    );
  },
);

test.each(GAMES)("an exact simulator plays several games of %s by turns, with their real hashes", (name, level) => {
  const start = loadGame(name, { level });
  const simulator = new Simulator(start, { exact: true });
  const games = [0, 1, 2].map(() => ({ real: start.clone(), snapshot: START }));
  for (const [choice, pick] of fc.sample(fc.tuple(fc.nat(), fc.nat()), { seed: 1, numRuns: 150 })) {
    const game = games[choice % games.length];
    simulator.load(game.snapshot);
    expect(simulator.game.hash).toBe(game.real.hash);
    if (simulator.status !== "playing") continue;
    const action = simulator.actions()[pick % simulator.actions().length];
    if (simulator.step(action) !== "refused") game.real.step(simulator.lineOf(action));
    game.snapshot = simulator.store(game.snapshot);
  }
});

describe("a transposition table", () => {
  function countPositions(game, options) {
    const simulator = new Simulator(game);
    const table = new TranspositionTable(simulator, options);
    table.add();
    for (let position = 0; position < table.count; position++) {
      table.load(position);
      for (const action of simulator.status === "playing" ? simulator.actions() : []) {
        simulator.step(action);
        table.add();
        simulator.revert();
      }
    }
    return table.count;
  }

  function countPictures(game) {
    const ways = new Map([[`${game.board}`, ""]]);
    for (const way of ways.values())
      for (const move of "lrud") {
        game.play(way + move);
        if (!ways.has(`${game.board}`)) ways.set(`${game.board}`, way + move);
        while (game.undo());
      }
    return ways.size;
  }

  test("counts like stones as one, also after a changer has made them alike", () => {
    const game = testGame(["....", ".AB.", ".*a.", "...."], { target: ["CC..", "....", "....", "...."] });
    expect(countPositions(game)).toBe(countPictures(game));
    expect(countPositions(game, { mergesLikeNodes: false })).toBeGreaterThan(countPositions(game));
  });

  test("keeps a position's number when a like node first moves", () => {
    const source = `export class Main extends Script({ picked: ref() }) {
      _input({ action }) {
        const [first] = this.tree.query(Wall);
        if (action === "left") this.picked = first;
        else first.position = { x: 2, y: 0 };
      } }`;
    const simulator = new Simulator(scripted(source, { legend: { ".": {}, w: { wall: {} } }, map: ["ww."] }).game);
    const table = new TranspositionTable(simulator);
    const [left, right] = simulator.actions();
    const numbers = [left, right, left].map((action) => {
      simulator.revert();
      simulator.step(action);
      return table.add();
    });
    expect(numbers).toEqual([0, 1, 0]);
  });

  const marks = (fields, noted) => `export class Main extends Script({ ${fields} }) {
    _input({ cell }) {
      if (this.board.at(cell).length > 0) return;
      const mark = this.tree.spawn("mark", cell);
      ${noted}
    } }`;
  const keys = { input: { put: { pointer: "left" } }, prefabs: { mark: {} }, map: ["..", ".."] };

  test("counts spawned nodes by their cells, unless a field refers to one", () => {
    expect(countPositions(scripted(marks("", ""), keys).game)).toBe(16);
    expect(countPositions(scripted(marks("first: ref()", "this.first ??= mark;"), keys).game)).toBe(1 + 4 * 8);
  });
});
