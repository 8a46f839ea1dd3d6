import { describe, expect, it } from "vitest";
import { distance } from "../../src/generator/layout.ts";
import { climb } from "../../src/generator/search/climb.ts";
import { Evaluator } from "../../src/generator/search/evaluator.ts";
import { planFor } from "../../src/generator/search/plan.ts";
import { Population, searchLevels } from "../../src/generator/search/population.ts";
import { Sketch } from "../../src/generator/search/sketch.ts";
import { SeededRandom } from "../../src/generator/seeded-random.ts";
import { analyze, loadGame, parseGame } from "../../src/index.ts";
import { CRATES, RULES } from "../analysis/crates.ts";

const MAP = ["#######", "#@.C.o#", "#.....#", "#.....#", "#######"];
const crates = (layout) => parseGame({ ...CRATES, ...layout });
const analysisOf = (game) => analyze(game, { seconds: 100 });

function levelsLike(game, brief = {}, wish = {}) {
  const [population] = [...searchLevels(game, planFor(game, brief), { seed: 1, count: 1, effort: 0.05, ...wish })];
  return population.levels;
}

describe("levels like a given one", { timeout: 60_000 }, () => {
  it("are harder by analyze, unlike each other, and hold nothing unneeded", () => {
    const original = analysisOf(crates({ map: MAP }));
    const levels = levelsLike(crates({ map: MAP }), {}, { count: 3 });
    expect(levels).toHaveLength(3);
    for (const { layout, difficulty, actions } of levels) {
      expect(analysisOf(crates(layout))).toMatchObject({ difficulty, shortest: actions.length, unneeded: [] });
      expect(difficulty).toBeGreaterThan(original.difficulty);
      expect(layout.map.join("\n")).toMatch(/^#+\n(#.*#\n)+#+$/);
      for (const other of levels)
        if (other.layout !== layout) expect(distance(layout, other.layout)).toBeGreaterThan(2);
    }
  });

  it("do not depend on the order in which climbs end", () => {
    const game = crates({ map: MAP });
    const population = new Population(planFor(game), { seed: 1, count: 1, effort: 0.05 });
    while (!population.isFinished) {
      const started = [population.next(), population.next(), population.next()];
      for (const [number, task] of started.reverse()) population.report(number, climb(game, population.plan, task));
    }
    expect(population.levels).toEqual(levelsLike(game));
  });

  it("keep marked cells, and reach a difficulty and a number of moves", () => {
    const keep = [1, 2, 3, 4, 5].map((x) => ({ x, y: 1 }));
    const [level] = levelsLike(crates({ map: [...MAP.slice(0, 3), ...MAP.slice(2)] }), {
      keep,
      difficulty: { least: 4, most: 6 },
      minMoves: 8,
    });
    expect(level.layout.map[1]).toBe(MAP[1]);
    expect(Math.abs(level.difficulty - 5)).toBeLessThanOrEqual(1);
    expect(level.actions.length).toBeGreaterThanOrEqual(8);
  });

  it.each(["iron", "[ < player"])("need %s on request, although the level has no iron", (need) => {
    const [{ layout }] = levelsLike(crates({ map: MAP }), { needs: [need] }, { effort: 0.2 });
    expect(analysisOf(crates(layout)).rules[0]).toMatchObject({ rule: RULES[0], needed: true });
  });

  it("can be won even if the level cannot", () => {
    const [{ layout }] = levelsLike(crates({ map: ["C...", ".@.o", "...."] }));
    expect(analysisOf(crates(layout)).status).toBe("solved");
  });

  it.each([
    ["stones", 2],
    ["sokoban", 1],
    ["moonflower", 1],
    ["dungeon", 1],
  ])("of %s %i are graded as analyze grades them", (name, level) => {
    const game = loadGame(name, { level });
    const plan = planFor(game);
    const [judge, dice] = [new Evaluator(game, plan), new SeededRandom(1)];
    for (let graded = 0; graded < 2; ) {
      const { layout } = new Sketch(plan.original, plan).vary(dice, 0.3);
      const { actions = [] } = judge.solve(layout, plan.solveWork) ?? {};
      if (actions.length === 0) continue;
      const written = loadGame(name, { level, set: { ...layout, solution: null } });
      expect(judge.grade(layout, actions, Infinity).difficulty).toBe(analysisOf(written).difficulty);
      graded++;
    }
  });

  it("learn that boxes and goals come in pairs, and keep a Sokoban level walled in", () => {
    const { palette, editable, original } = planFor(loadGame("sokoban"));
    expect(palette.bundles.map((bundle) => bundle.map(({ glyph }) => glyph).sort())).toEqual([["$", "."]]);
    const walls = [...editable].filter((cell) => original.map.join("")[cell] === "#");
    expect(walls.map((cell) => [cell % 8, cell >> 3])).not.toContainEqual([1, 4]);
  });

  it.each([
    [() => loadGame("duel"), /no "map"|players/],
    [() => crates({ map: ["#@#"] }), /nothing to vary/],
    [() => crates({ map: ["@Co".padEnd(60, "."), ...Array(59).fill(".".repeat(60))] }), /limit/],
  ])("are refused with a reason: %#", (open, message) => {
    expect(() => planFor(open())).toThrow(message);
  });
});
