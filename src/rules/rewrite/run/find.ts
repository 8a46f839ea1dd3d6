// Finds patterns on a bitboard, 32 cells at a time.

import { INSIDE } from "../compile/facts.ts";
import { ALL_IN_ORDER, type MatchMode, ONE, type Part } from "../compile/rule.ts";
import type { Shape } from "../compile/shape.ts";
import { RULE_LIMITS } from "../limits.ts";
import type { Bitboard } from "./bitboard.ts";
import { lowestBit, type Stack } from "./stack.ts";

/** A search that has found this much is surely past the limit of matches, and stops before memory runs out. */
const MAX_FOUND = 3.2 * RULE_LIMITS.matches;

/**
 * Adds to `found`, in rising order, each cell at which `shape` matches along `step`, or just the first. It looks only
 * where the shape's rarest fact holds. Returns whether there is any.
 */
export function findShape(
  bitboard: Bitboard,
  shape: Shape,
  step: number,
  found: Stack | null,
  stopsAtFirst = false,
): boolean {
  const { planes, words, summaries, summaryWords, counts } = bitboard;
  const { tests, required, done } = shape;
  if (shape.length > (step === 1 || step === -1 ? bitboard.height : bitboard.width)) return false;
  let anchor = 0;
  for (let at = 3; at < required; at += 3) if (counts[tests[at]] < counts[tests[anchor]]) anchor = at;
  const fact = tests[anchor];
  const lead = tests[anchor + 1] * step;
  let isFound = false;
  for (let chunk = 0; chunk < summaryWords; chunk++) {
    for (let used = summaries[fact * summaryWords + chunk]; used !== 0; used &= used - 1) {
      const word = (chunk << 5) | lowestBit(used);
      const first = (word << 5) - lead;
      let bits = planes[(fact + 1) * words + word];
      if (bits === 0) summaries[fact * summaryWords + chunk] &= ~(1 << word);
      for (let at = 0; at < tests.length && bits !== 0; at += 3)
        if (at !== anchor) bits &= read(planes, (tests[at] + 1) * words, first + tests[at + 1] * step) ^ tests[at + 2];
      let finished = done.length === 0 ? 0 : bits;
      for (let at = 0; at < done.length && finished !== 0; at += 3)
        finished &= read(planes, (done[at] + 1) * words, first + done[at + 1] * step) ^ done[at + 2];
      for (bits ^= finished; bits !== 0; bits &= bits - 1) {
        found?.push(first + lowestBit(bits));
        if (found === null || stopsAtFirst) return true;
        isFound = true;
      }
    }
  }
  return isFound;
}

/** The bits of 32 cells from `cell` on, in the set that begins at `plane`. */
function read(planes: Int32Array, plane: number, cell: number): number {
  const word = plane + (cell >> 5);
  return (planes[word] >>> cell) | ((planes[word + 1] << 1) << ~cell);
}

/** Whether `shape` matches along `step` from `cell`, which is on the board. */
export function matchesAt(bitboard: Bitboard, { tests }: Shape, step: number, cell: number): boolean {
  for (let at = 0; at < tests.length; at += 3)
    if (bitboard.holds(tests[at], cell + tests[at + 1] * step) !== (tests[at + 2] === 0)) return false;
  return true;
}

/**
 * Adds the matches of a pattern to `found`, each as the first cell of every part. A vertical pattern's come column by
 * column, a horizontal one's row by row, and an ellipsis grows from its shortest.
 */
export function findPattern(
  bitboard: Bitboard,
  parts: readonly Part[],
  step: number,
  found: Stack,
  matchMode: MatchMode,
): boolean {
  if (matchMode !== ALL_IN_ORDER && parts.length === 1)
    return findShape(bitboard, parts[0].shape, step, found, matchMode === ONE);
  const start = found.length;
  if (!findShape(bitboard, parts[0].shape, step, found)) return false;
  if (step !== 1 && step !== -1 && found.length - start > 1) sortByRow(bitboard, found, start);
  if (parts.length === 1) return true;
  const end = found.length;
  for (let at = start; at < end && found.length < MAX_FOUND; at++)
    extend(bitboard, parts, step, found, found.items[at]);
  const { items } = found;
  for (let at = end; at < found.length; at++) items[start + at - end] = items[at];
  found.length -= end - start;
  return found.length > start;
}

function sortByRow({ stride, words }: Bitboard, found: Stack, start: number): void {
  const { items, length } = found;
  const cellBits = 32 - Math.clz32(32 * words);
  for (let at = start; at < length; at++) items[at] |= (items[at] % stride) << cellBits;
  found.sort(start);
  for (let at = start; at < length; at++) items[at] &= (1 << cellBits) - 1;
}

/** Adds the matches whose first part is at `first`. A pattern has at most three parts. */
function extend(bitboard: Bitboard, parts: readonly Part[], step: number, found: Stack, first: number): void {
  const middle = parts[1].shape;
  const last = parts.length > 2 ? parts[2].shape : null;
  for (let second = first + parts[0].shape.length * step; bitboard.holds(INSIDE, second); second += step) {
    if (!matchesAt(bitboard, middle, step, second)) continue;
    if (last === null) {
      found.pushPair(first, second);
      continue;
    }
    for (let third = second + middle.length * step; bitboard.holds(INSIDE, third); third += step) {
      if (!matchesAt(bitboard, last, step, third)) continue;
      found.pushPair(first, second);
      found.push(third);
    }
  }
}
