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
  const holds = (edits) => {
    for (const reader of orLocatedError(() => readLevels(spliced(sample, edits), "f")) ?? []) {
      const level = orLocatedError(reader);
      if (!level) continue;
      const { map } = level.data;
      expect(new Set(map.map((row) => row.length)).size).toBe(1);
      expect(level.locate(["map", map.length - 1, map[0].length - 1]).column).toBeGreaterThan(0);
    }
  };
  fc.assert(fc.property(splices, holds), { seed: 1, numRuns: 1500 });
});

test("damaged moves give moves or a located error", () => {
  const holds = (edits) =>
    !/[^lrud]/.test(orLocatedError(() => parseMoves(spliced("3r2(d3(lP)u) gg", edits), { file: "f" })) ?? "");
  fc.assert(fc.property(splices, holds), { seed: 1, numRuns: 1000 });
});
