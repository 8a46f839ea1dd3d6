import { describe, expect, it } from "vitest";
import { seededRandom } from "../../../src/ecs/random.ts";
import { Levels } from "../../../src/game/levels.ts";
import { loadGame, parseGame } from "../../../src/index.ts";
import { nodeHost } from "../../../src/platform/node/host.ts";
import { Health } from "../../../src/rules/combat/health.ts";
import { Meter } from "../../../src/solver/shared/meter.ts";
import { StonesBoard } from "../../../src/solver/stones/board.ts";
import { isLostAlone } from "../../../src/solver/stones/lone-stones.ts";
import { puzzleOf, solveStones, UNBOUNDED } from "./puzzles.ts";

const DIRECTIONS = ["left", "right", "up", "down"];
const stonesOf = (rows) => rows.map((row) => row.replace(/[^A-Z]/g, "."));

function start(map, target, { chain, blows }) {
  const legend = { "%": { health: { max: blows } } };
  return parseGame({ version: 1, extends: "stones", settings: { chain }, legend, map, target });
}

function randomLevel(random) {
  const below = (count) => Math.floor(random() * count);
  const [width, height] = [
    [4, 3],
    [3, 4],
    [4, 4],
    [5, 3],
    [6, 2],
    [9, 1],
  ][below(6)];
  const cells = Array(width * height).fill(".");
  const extras = ["A", "B", "11", "22", "b", "a", "%", "%", "#", "#"].filter(() => random() < 0.45);
  for (const glyph of `*A${extras.join("")}`.slice(0, cells.length - 1)) {
    const free = [...cells.keys()].filter((cell) => cells[cell] === ".");
    cells[free[below(free.length)]] = glyph;
  }
  const text = cells.join("").replace(/\d/g, (pad) => (cells.indexOf(pad) === cells.lastIndexOf(pad) ? "." : pad));
  return { map: text.match(new RegExp(`.{${width}}`, "g")), rules: { chain: random() < 0.7, blows: 1 + below(2) } };
}

/** The fewest moves to each layout of the stones, by trying everything in the engine. */
function everyLayout(map, rules) {
  const first = start(
    map,
    stonesOf(map).map((row) => row.replace(/./g, ".")),
    rules,
  );
  const fewest = new Map();
  const seen = new Set();
  const queue = [{ game: first, moves: 0 }];
  for (const { game, moves } of queue) {
    const layout = stonesOf(game.toJSON().board).join("/");
    if (!fewest.has(layout)) fewest.set(layout, moves);
    for (const direction of DIRECTIONS) {
      if (!game.step(direction)) break;
      const key = `${game.toJSON().board} ${healthOf(game)}`;
      if (!seen.has(key)) queue.push({ game: game.clone(), moves: moves + 1 });
      seen.add(key);
      game.undo();
    }
  }
  return fewest;
}

const healthOf = (game) =>
  game.tree.world
    .query(Health)
    .ids.map((id) => game.tree.world.store(Health).fields.current.data[id])
    .join();

describe("the stone search", () => {
  it("agrees with exhaustive search through the engine", { timeout: 120_000 }, () => {
    const random = seededRandom(Number(process.env.SEED ?? 1));
    const tally = { solved: 0, unsolvable: 0 };
    for (let round = 0; round < Number(process.env.ROUNDS ?? 20); round++) {
      const { map, rules } = randomLevel(random);
      const fewest = everyLayout(map, rules);
      const reachable = [...fewest.keys()].map((layout) => layout.split("/"));
      const mirrored = reachable.flatMap((rows) => [rows.toReversed(), rows.map((row) => row.replace("A", "B"))]);
      for (const target of [...reachable, ...mirrored]) {
        const moves = fewest.get(target.join("/"));
        const puzzle = puzzleOf(map, target, rules);
        const label = JSON.stringify({ map, target, rules });
        const [any, best] = [false, true].map((optimal) => solveStones(puzzle, { ...UNBOUNDED, optimal }));
        expect([any.status, best.status], label).toEqual(Array(2).fill(moves === undefined ? "unsolvable" : "solved"));
        expect(best.moves?.length, label).toBe(moves);
        tally[any.status]++;
        // Searches this small end before they get to this check.
        if (moves !== undefined)
          expect(isLostAlone(new StonesBoard(puzzle, new Meter(1e9, () => false))), label).toBe(false);
        if (moves === undefined || random() > 0.1) continue;
        for (const result of [any, best]) {
          const game = start(map, target, rules);
          game.play(result.moves);
          expect([game.status, game.tick], label).toEqual(["won", result.moves.length]);
        }
      }
    }
    expect(Math.min(tally.solved, tally.unsolvable)).toBeGreaterThan(200);
  });

  it("wins every shipped level", () => {
    for (let level = 1; level <= new Levels(nodeHost, "stones").count; level++) {
      const game = loadGame("stones", { level });
      const { map, target, legend } = game.scene.data;
      game.play(solveStones(puzzleOf(map, target, { blows: legend["%"].health.max }), UNBOUNDED).moves);
      expect(game.status).toBe("won");
    }
  });

  it("starts from a stone that lies on a teleporter, and blocks it", () => {
    const puzzle = { ...puzzleOf(["*A...", "####A"], ["..A..", "####A"]), teleporters: [[2, 9]] };
    expect(solveStones(puzzle, UNBOUNDED).moves).toBe("R");
  });

  it("pushes a square of four stones apart only as chains", () => {
    const map = ["......", "*.AA..", "..AA..", "......"];
    const target = ["......", "...AA.", "..AA..", "......"];
    expect(solveStones(puzzleOf(map, target), UNBOUNDED).moves).toBe("rR");
    expect(solveStones(puzzleOf(map, target, { chain: false }), UNBOUNDED).status).toBe("unsolvable");
  });

  it("proves at once that the hero cannot get behind a stone, however much else he can do", () => {
    const map = ["......##..", ".A.A...A..", "......##..", ".A.A..####", "..........", ".A.*......", ".........."];
    const target = stonesOf(map).map((row, y) => (y === 1 ? ".A.A.A...." : row));
    const open = map.with(2, ".......#..").with(3, ".A.A......");
    expect(solveStones(puzzleOf(open, target), UNBOUNDED).status).toBe("solved");
    const pocket = map.with(0, "......####").with(2, "......####");
    const { status, expanded } = solveStones(puzzleOf(pocket, target), UNBOUNDED);
    expect(status).toBe("unsolvable");
    expect(expanded).toBeLessThan(10_000);
  });

  it.each([
    ["time", { shouldStop: () => true }],
    ["memory", { memoryBytes: 50_000 }],
  ])("says unknown when it runs out of %s", (_, limit) => {
    const empty = ".........";
    const map = ["*........", ".A.B.C.D.", empty, empty, empty, empty, empty, empty];
    const target = [empty, empty, empty, empty, empty, empty, ".D.C.B.A.", empty];
    expect(solveStones(puzzleOf(map, target), { ...UNBOUNDED, optimal: true, ...limit }).status).toBe("unknown");
  });
});
