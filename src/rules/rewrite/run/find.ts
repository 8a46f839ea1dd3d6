// Finding patterns on a sheet, 32 cells at a time.

import { INSIDE } from "../compile/facts.ts";
import { ALL_IN_ORDER, ONE, type Part, type Wanted } from "../compile/rule.ts";
import type { Shape } from "../compile/shape.ts";
import { RULE_LIMITS } from "../limits.ts";
import type { Sheet } from "./sheet.ts";
import { lowestBit, type Stack } from "./stack.ts";

/** A search that has found this much is surely past the limit of matches, and stops before memory runs out. */
const MOST_FOUND = 3.2 * RULE_LIMITS.matches;

/**
 * Adds to `found`, in rising order, each cell from which `shape` lies along `step`, or just the first. It looks only
 * where the shape's rarest fact holds. Returns whether there is any.
 */
export function findShape(
  sheet: Sheet,
  shape: Shape,
  step: number,
  found: Stack | null,
  stopsAtFirst = false,
): boolean {
  const { planes, words, summaries, summaryWords, counts } = sheet;
  const { tests, required, done } = shape;
  if (shape.length > (step === 1 || step === -1 ? sheet.height : sheet.width)) return false;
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

/** Whether `shape` lies along `step` from `cell`, which is on the board. */
export function liesAt(sheet: Sheet, { tests }: Shape, step: number, cell: number): boolean {
  for (let at = 0; at < tests.length; at += 3)
    if (sheet.holds(tests[at], cell + tests[at + 1] * step) !== (tests[at + 2] === 0)) return false;
  return true;
}

/**
 * Adds the matches of a pattern to `found`, each as the first cell of every part. A vertical pattern's come column by
 * column, a horizontal one's row by row, and an ellipsis grows from its shortest.
 */
export function findPattern(sheet: Sheet, parts: readonly Part[], step: number, found: Stack, wants: Wanted): boolean {
  if (wants !== ALL_IN_ORDER && parts.length === 1) return findShape(sheet, parts[0].shape, step, found, wants === ONE);
  const start = found.length;
  if (!findShape(sheet, parts[0].shape, step, found)) return false;
  if (step !== 1 && step !== -1 && found.length - start > 1) sortByRow(sheet, found, start);
  if (parts.length === 1) return true;
  const end = found.length;
  for (let at = start; at < end && found.length < MOST_FOUND; at++) extend(sheet, parts, step, found, found.items[at]);
  const { items } = found;
  for (let at = end; at < found.length; at++) items[start + at - end] = items[at];
  found.length -= end - start;
  return found.length > start;
}

function sortByRow({ stride, words }: Sheet, found: Stack, start: number): void {
  const { items, length } = found;
  const cellBits = 32 - Math.clz32(32 * words);
  for (let at = start; at < length; at++) items[at] |= (items[at] % stride) << cellBits;
  found.sort(start);
  for (let at = start; at < length; at++) items[at] &= (1 << cellBits) - 1;
}

/** Adds the matches whose first part is at `first`. A pattern has at most three parts. */
function extend(sheet: Sheet, parts: readonly Part[], step: number, found: Stack, first: number): void {
  const middle = parts[1].shape;
  const last = parts.length > 2 ? parts[2].shape : null;
  for (let second = first + parts[0].shape.length * step; sheet.holds(INSIDE, second); second += step) {
    if (!liesAt(sheet, middle, step, second)) continue;
    if (last === null) {
      found.pushPair(first, second);
      continue;
    }
    for (let third = second + middle.length * step; sheet.holds(INSIDE, third); third += step) {
      if (!liesAt(sheet, last, step, third)) continue;
      found.pushPair(first, second);
      found.push(third);
    }
  }
}
