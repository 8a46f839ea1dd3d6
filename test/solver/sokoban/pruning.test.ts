import { describe, expect, test } from "vitest";
import { finish } from "../../../src/solver/outcome.ts";
import { Meter } from "../../../src/solver/shared/meter.ts";
import { buildBoard } from "../../../src/solver/sokoban/board.ts";
import { FAR } from "../../../src/solver/sokoban/box-paths.ts";
import { Course } from "../../../src/solver/sokoban/course.ts";
import { SokobanPosition } from "../../../src/solver/sokoban/position.ts";
import { CorralSearch } from "../../../src/solver/sokoban/pruning/corral-search.ts";
import { FrozenBoxes } from "../../../src/solver/sokoban/pruning/frozen.ts";
import { Matching } from "../../../src/solver/sokoban/pruning/matching.ts";
import { PiCorrals } from "../../../src/solver/sokoban/pruning/pi-corral.ts";
import { Reach } from "../../../src/solver/sokoban/reach.ts";
import { Portfolio } from "../../../src/solver/sokoban/strategies/portfolio.ts";
import { strategiesFor } from "../../../src/solver/sokoban/strategies/strategies.ts";
import { fewestMoves, isWon, parse, randomPuzzle, wins } from "./model.ts";

const boardOf = (puzzle) => buildBoard(puzzle, new Meter(2 ** 28, () => false));

function startOf(puzzle) {
  const board = boardOf(puzzle);
  const position = new SokobanPosition(board);
  position.place(board.boxes, board.player);
  return [new Course(board, false), position];
}

const samples = Array.from({ length: 600 }, (_, seed) => ({ seed, puzzle: randomPuzzle(1000 + seed) }))
  .filter(({ puzzle }) => !isWon(puzzle, puzzle) && boardOf(puzzle))
  .map((sample) => ({ ...sample, solvable: fewestMoves(sample.puzzle) !== undefined }));

const PROOFS = {
  "dead cells": (course, { boxes }) => boxes.some((cell) => course.distance[cell] === FAR),
  "frozen boxes": (course, position) => new FrozenBoxes(course).findsStuckBox(position),
  corrals: (course, position) => new CorralSearch(course).provesLost(position),
  matching(course, position) {
    const frozen = new FrozenBoxes(course);
    return !frozen.findsStuckBox(position) && !new Matching(course).exists(position, frozen);
  },
};

describe("a proof of deadlock", () => {
  test.each(Object.keys(PROOFS))("by %s never holds of a position that can be won", (name) => {
    const lost = samples.filter(({ puzzle }) => PROOFS[name](...startOf(puzzle)));
    expect(lost.length).toBeGreaterThan(3);
    expect(lost.filter(({ solvable }) => solvable).map(({ seed }) => seed)).toEqual([]);
  });

  test.each([
    ["dead cells", "a box along a wall with no goal", ["  $  ", "@ .  ", "     "]],
    ["frozen boxes", "two boxes side by side on a wall", [". $$ .", "@     "]],
    ["matching", "two boxes on a wall with one goal", [" $ $ .", "      ", "@ .   ", "      "]],
    ["matching", "a goal sealed by a frozen box", ["##.##", "##*##", "#**  ", "   $ ", "@    "]],
    ["corrals", "a pocket that no push clears", ["#    ##", "# ## ##", "#$##$##", "       ", " .@.   ", "       "]],
  ])("by %s finds %s", (name, _, rows) => {
    expect(fewestMoves(parse(rows))).toBeUndefined();
    expect(PROOFS[name](...startOf(parse(rows)))).toBe(true);
  });
});

test.each([
  ["keeps to the fence of a corral that must be entered", ["    ####", " $@ $  .", " .  ####"], 1],
  ["ignores a corral that holds only a spare goal", ["    ####", " $@ *  .", " .  ####"], undefined],
  ["ignores a corral whose fence can be pushed along it", ["    .###", " $@ $  .", " .   ###"], undefined],
])("PI-corral pruning %s", (_, rows, fenceSize) => {
  const [course, position] = startOf(parse(rows));
  const reach = new Reach(course.board);
  reach.fill(position.occupied, position.player);
  expect(new PiCorrals(course).urgentBoxes(position, reach)?.length).toBe(fenceSize);
});

// The first strategy settles any small board, so the others are only put to the test alone.
test("each strategy alone is complete", () => {
  for (const { seed, puzzle, solvable } of samples.slice(0, 300)) {
    for (const strategy of strategiesFor(boardOf(puzzle))) {
      const moves = finish(new Portfolio(boardOf(puzzle), [strategy]).solve());
      const outcome = moves === undefined ? undefined : wins(puzzle, moves);
      expect(outcome, `seed ${seed}, ${JSON.stringify(strategy)}`).toBe(solvable || undefined);
    }
  }
}, 60_000);

test("searches from both ends that take short turns join into one solution", () => {
  for (const { seed, puzzle } of samples.filter(({ solvable }) => solvable)) {
    const board = boardOf(puzzle);
    expect(wins(puzzle, finish(new Portfolio(board, strategiesFor(board), 1).solve())), `seed ${seed}`).toBe(true);
  }
}, 60_000);
