import fc from "fast-check";
import { analyze, loadGame, parseGame } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { rink, statusAfter, stoneLevels } from "../solver/helpers.ts";
import { CRATES, RULES } from "./crates.ts";

const crates = (map, keys = {}) => parseGame({ ...CRATES, map, ...keys });
const ample = { seconds: 100 };

/** The figures of a level, by playing every action in every position through the public API. */
function explore(game, keyOf) {
  const positions = new Map([[keyOf(game), { path: [], ways: 1, from: [], status: game.status }]]);
  for (const here of positions.values()) {
    if (here.status !== "playing") continue;
    for (const action of here.path) game.step(action);
    for (const action of ["left", "right", "up", "down"]) {
      game.step(action);
      const key = keyOf(game);
      if (!positions.has(key))
        positions.set(key, { path: [...here.path, action], ways: 0, from: [], status: game.status });
      const next = positions.get(key);
      if (next.path.length === here.path.length + 1) next.ways += here.ways;
      next.from.push(here);
      game.undo();
    }
    while (game.undo());
  }
  const wins = [...positions.values()].filter(({ status }) => status === "won");
  const winnable = new Set(wins);
  for (const { from } of winnable) for (const earlier of from) winnable.add(earlier);
  const shortest = wins[0]?.path.length ?? null;
  const shortestSolutions = wins.reduce((sum, { path, ways }) => sum + (path.length === shortest ? ways : 0), 0);
  return { shortest, shortestSolutions, positions: positions.size, deadEnds: positions.size - winnable.size };
}

const tilesOf = (game) => JSON.stringify(game.board.cells().map((cell) => game.tree.tiles.at(cell)));
const maps = fc.shuffledSubarray([..."@ICo##......"], { minLength: 12 }).map((cells) => cells.join("").match(/.{4}/g));

describe("the figures", () => {
  test("are those of an exhaustive search, in a game of rules", () => {
    const holds = (map) => {
      const expected = explore(crates(map), tilesOf);
      const found = analyze(crates(map), ample);
      expect(found).toMatchObject({ ...expected, status: expected.shortest === null ? "unsolvable" : "solved" });
      if (expected.shortest === null) return;
      expect(statusAfter(crates(map), found.actions)).toBe("won");
      const isNeeded = (_, index) =>
        explore(crates(map, { rules: RULES.toSpliced(index, 1) }), tilesOf).shortest === null;
      expect(found.rules.map(({ needed }) => needed)).toEqual(RULES.map(isNeeded));
    };
    fc.assert(fc.property(maps, holds), { seed: 1, numRuns: 30 });
  });

  test("are those of an exhaustive search, in a game of nodes", () => {
    const holds = ({ rows, keys }) => {
      fc.pre(!rows.join("").includes("%"));
      const expected = explore(testGame(rows, keys), (game) => game.board.rows().join());
      expect(analyze(testGame(rows, keys), ample)).toMatchObject(expected);
    };
    fc.assert(fc.property(stoneLevels, holds), { seed: 2, numRuns: 6 });
  });

  test("leave counters out", () => {
    expect(analyze(testGame(["*A.."], { target: ["...A"] }), ample)).toMatchObject({ positions: 4, deadEnds: 0 });
  });

  test("are null where the time does not settle them, and the difficulty is then an estimate", () => {
    const map = ["@...........", ...Array(5).fill("..C..I..C..."), "Co..........", "............"];
    const found = analyze(crates(map, { solution: "6d2r" }), { seconds: 0.3 });
    expect(found).toMatchObject({ positions: null, deadEnds: null, fatalMoves: null });
    expect(found.difficultyIsEstimate).toBe(found.difficulty !== null);
  });

  test("stay within the memory", () => {
    const map = ["@C.o........", ...Array(7).fill("..C..I..C...")];
    expect(analyze(crates(map), { ...ample, memoryBytes: 2 ** 21 })).toMatchObject({ shortest: 2, positions: null });
  });

  test("are of the level's start, and the game is unchanged", () => {
    const game = crates(["@.C.o"]);
    game.play("r");
    const { hash } = game;
    expect(analyze(game, ample).shortest).toBe(3);
    expect(game.hash).toBe(hash);
  });

  test("are refused for a game in real time", () => {
    expect(() => analyze(loadGame("pacman"))).toThrow(/real time/);
  });
});

describe("the difficulty", () => {
  const difficulty = (map) => analyze(crates(map), ample).difficulty;
  const room = ["......", ".@C...", "..#C..", ".o..o.", "......"];

  test("rises with length, and much more with ways to go wrong", () => {
    const [short, long] = [difficulty(["@C.o"]), difficulty(["@C........o"])];
    expect(long).toBeGreaterThan(short);
    expect(difficulty(room)).toBeGreaterThan(2 * long);
  });

  test("is the same for a level that is mirrored or turned", () => {
    const mirrored = room.map((row) => [...row].reverse().join(""));
    const turned = [...room[0]].map((_, x) => room.map((row) => row[x]).join(""));
    expect([mirrored, turned].map(difficulty)).toEqual([difficulty(room), difficulty(room)]);
  });
});

describe("the rules", () => {
  test("keep their groups when one is taken away", () => {
    const rules = ["late [ socket no crate ] -> [ socket ]", "startloop", RULES[0], `+ ${RULES[1]}`, "endloop"];
    expect(analyze(crates(["@C.o"], { rules }), ample).rules.map(({ index, needed }) => [index, needed])).toEqual([
      [0, false],
      [2, false],
      [3, true],
    ]);
  });
});

describe("fatal moves", () => {
  test("are those within reach of the solution", () => {
    const { fatalMoves } = analyze(crates(["@C.o", "....", "####"]), ample);
    expect(fatalMoves).toEqual([{ x: 2, y: 0, action: "left", after: 0, always: true }]);
  });

  test("include a rule's restart, though it makes no dead end", () => {
    const rules = [...RULES, "[ > player | iron ] -> restart"];
    expect(analyze(crates(["I@Co"], { rules: rules.slice(1) }), ample)).toMatchObject({
      deadEnds: 0,
      fatalMoves: [{ x: 1, y: 0, action: "left" }],
    });
  });
});

describe("what a level could do without", () => {
  const unneeded = (game) => analyze(game, ample).unneeded.map(({ title, x, y }) => `${title} ${x} ${y}`);

  test("is what the solution does without, and no plain wall", () => {
    const game = testGame(["*A%.b.", "######", "1.%.c1"], { target: [".....B", "......", "......"] });
    expect(unneeded(game)).toEqual(["teleporter 0 2", "cracked wall 2 2", "changer 4 2", "teleporter 5 2"]);
  });

  test("includes a changer that is crossed to no effect", () => {
    expect(unneeded(testGame(["*Aa."], { target: ["...A"] }))).toEqual(["changer 2 0"]);
  });

  test("takes a sheet of ice as one thing", () => {
    expect(unneeded(rink(1)).join()).not.toContain("ice");
  });

  test("includes tiles, but not one that stands in the way of a shorter win", () => {
    expect(unneeded(crates(["....#", "@I.Co", "####I"]))).toEqual(["iron 4 2"]);
  });
});
