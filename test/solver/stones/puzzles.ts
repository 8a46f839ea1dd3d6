import { finish } from "../../../src/solver/outcome.ts";
import { searchStones } from "../../../src/solver/stones/index.ts";

export const solveStones = (puzzle, options) => finish(searchStones(puzzle, options));

/** The puzzle that a stone level's rows show. */
export function puzzleOf(map, target, { chain = true, blows = 1 } = {}) {
  const find = (rows, glyphs) =>
    [...rows.join("").matchAll(glyphs)].map((match) => ({ cell: match.index, kind: match[0].toUpperCase() }));
  const pads = find(map, /\d/g).sort((a, b) => a.kind - b.kind);
  return {
    width: map[0].length,
    height: map.length,
    walls: Uint8Array.from(map.join(""), (glyph) => Number(glyph === "#")),
    hero: map.join("").indexOf("*"),
    chain,
    stones: find(map, /[A-Z]/g),
    target: find(target, /[A-Z]/g),
    changers: find(map, /[a-z]/g),
    teleporters: pads.flatMap(({ cell }, i) => (i % 2 ? [[pads[i - 1].cell, cell]] : [])),
    cracked: find(map, /%/g).map(({ cell }) => ({ cell, blows })),
  };
}

export const UNBOUNDED = { optimal: false, memoryBytes: 2 ** 30, shouldStop: () => false };
