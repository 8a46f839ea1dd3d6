import fc from "fast-check";
import { expect, test } from "vitest";
import { GridotError } from "../../src/base/errors.ts";
import { parseMoves } from "../../src/formats/moves.ts";
import { readLevels } from "../../src/formats/read.ts";
import { BOARD, HALL, LAY, ROOM, SLC } from "./samples.ts";

const SOK = `; 1\n${ROOM}Title: A\nComment:\nx\nComment-End:\nSolution:\n2(R)\n\nB\n${HALL}\n6#|#pb-.#|6#\n`;
const PIECES = [
  ...'\n\r\t #@$*.%-|()019<>/"&;:xpG\0\ufeff😀',
  "\n\n",
  "<L>",
  "<L/>",
  "</Level>",
  "<!--",
  "&#0;",
  "999",
];
const splices = fc.array(fc.tuple(fc.nat(600), fc.nat(8), fc.constantFrom("", ...PIECES)), { maxLength: 8 });

const spliced = (sample, edits) =>
  edits.reduce((text, [at, cut, piece]) => {
    const start = at % (text.length + 1);
    return text.slice(0, start) + piece + text.slice(start + cut);
  }, sample);

function orLocatedError(action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    for (const problem of error.problems) expect(problem).toMatchObject({ file: "f", line: expect.any(Number) });
  }
}

test.each(Object.entries({ BOARD, SOK, SLC, LAY }))("a damaged %s gives rectangles or a located error", (_, sample) => {
  const counts = { read: 0, refused: 0 };
  const holds = (edits) => {
    let outcome = "refused";
    for (const reader of orLocatedError(() => readLevels(spliced(sample, edits), "f")) ?? []) {
      const level = orLocatedError(reader);
      if (!level) continue;
      const { map } = level.data;
      outcome = "read";
      expect(new Set(map.map((row) => row.length)).size).toBe(1);
      expect(level.locate(["map", map.length - 1, map[0].length - 1]).column).toBeGreaterThan(0);
    }
    if (edits.length > 0) counts[outcome]++;
  };
  fc.assert(fc.property(splices, holds), { seed: 1, numRuns: 1500 });
  // Much damage falls on remarks or gives another sound board, and much does not.
  expect(counts.read).toBeGreaterThan(50);
  expect(counts.refused).toBeGreaterThan(5);
});

test("damaged moves give moves or a located error", () => {
  const edits = fc.sample(splices, { seed: 1, numRuns: 1000 }).filter(({ length }) => length > 0);
  const results = edits.map((edit) =>
    orLocatedError(() => parseMoves(spliced("3r2(d3(lP)u) gg", edit), { file: "f" })),
  );
  const read = results.filter((moves) => moves !== undefined);
  expect(read.join("")).toMatch(/^[lrud]+$/);
  expect(read.length).toBeGreaterThan(20);
  expect(results.length - read.length).toBeGreaterThan(20);
});
