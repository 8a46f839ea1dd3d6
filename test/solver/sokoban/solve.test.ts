import { describe, expect, test } from "vitest";
import { finish } from "../../../src/solver/outcome.ts";
import { searchSokoban } from "../../../src/solver/sokoban/index.ts";
import { fewestMoves, parse, randomPuzzle, wins } from "./model.ts";

const solve = (puzzle, options = {}) =>
  finish(searchSokoban(puzzle, { optimal: false, memoryBytes: 2 ** 28, shouldStop: () => false, ...options }));

function openField(side, boxCount) {
  const row = (y) => Array.from({ length: boxCount }, (_, index) => y * side + 2 + index * 2);
  return {
    width: side,
    height: side,
    walls: new Uint8Array(side * side),
    boxes: row(2),
    goals: row(side - 3),
    player: 0,
  };
}

test("agrees with an exhaustive search on random boards", () => {
  const statuses = { solved: 0, unsolvable: 0 };
  for (let seed = 0; seed < 600; seed++) {
    const puzzle = randomPuzzle(seed);
    const fewest = fewestMoves(puzzle);
    for (const optimal of [false, true]) {
      const { status, moves } = solve(puzzle, { optimal });
      expect(status, `seed ${seed}`).toBe(fewest === undefined ? "unsolvable" : "solved");
      if (status === "solved") expect(wins(puzzle, moves), `seed ${seed}`).toBe(true);
      if (optimal) expect(moves?.length, `seed ${seed}`).toBe(fewest);
      statuses[status]++;
    }
  }
  expect(Math.min(statuses.solved, statuses.unsolvable)).toBeGreaterThan(100);
}, 60_000);

describe.each([false, true])("with optimal %s", (optimal) => {
  test.each([
    ["no boxes", ["@ ."], ""],
    ["a won start", ["@*"], ""],
    ["no border", ["@ $ ."], "rRR"],
    ["a spare goal", [".@$."], "R"],
    ["a box on a goal beyond the walls", ["@$.#*"], "R"],
    ["too few goals", ["@$. ", " $  "], undefined],
    ["a box off goal beyond the walls", ["@$..#$"], undefined],
    ["the only goal beyond the walls", ["@$ #."], undefined],
    ["a goal that only wrapping round would reach", [" @$", ".  "], undefined],
  ])("answers a board with %s", (_, rows, moves) => {
    const result = solve(parse(rows), { optimal });
    expect([result.status, result.moves]).toEqual([moves === undefined ? "unsolvable" : "solved", moves]);
  });

  test("gives the same answer and effort each time", () => {
    const puzzle = openField(9, 3);
    const result = solve(puzzle, { optimal });
    expect(result.expanded).toBeGreaterThan(0);
    expect(solve(puzzle, { optimal })).toEqual(result);
  });

  test("stops at once, whenever it is told to", () => {
    for (const allowed of [0, 1, 5, 20]) {
      let polls = 0;
      expect(solve(openField(120, 40), { optimal, shouldStop: () => polls++ >= allowed }).status).toBe("unknown");
      expect(polls).toBe(allowed + 1);
    }
  });

  test("gives up when memory runs out", () => {
    expect(solve(openField(40, 15), { optimal, memoryBytes: 500_000 }).status).toBe("unknown");
    expect(solve(openField(1000, 400), { optimal }).status).toBe("unknown");
  });
});

test("packs a goal room through its one door", () => {
  const puzzle = parse([
    "######         ",
    ".... #  $ $ $  ",
    ".... # $ # # $ ",
    "....     $ $  @",
    "     # $ # # $ ",
    "######  $ $ $  ",
    "######         ",
  ]);
  let polls = 0;
  const { moves } = solve(puzzle, { shouldStop: () => polls++ > 2000 });
  expect(wins(puzzle, moves ?? "")).toBe(true);
});
