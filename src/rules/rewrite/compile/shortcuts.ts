// Static analysis of rules, for optimizations. None of it changes what a rule does.

import type { Term } from "../language/parse.ts";
import { type CellEffect, KEEP } from "./effects.ts";
import type { Facts } from "./facts.ts";

type Cells = readonly (readonly Term[])[];

/** Whether all effects on a layer write the same, so that no match can undo another. */
const agree = (effects: readonly CellEffect[]): boolean =>
  effects.every((one) =>
    effects.every(
      (other) =>
        one.layer !== other.layer ||
        (one.kind === other.kind && one.move === other.move && `${one.removes}` === `${other.removes}`),
    ),
  );

/** Whether a shape's matches can be replaced in any order, since none can spoil or undo another. */
export function areIndependent(cells: Cells, effects: readonly CellEffect[]): boolean {
  const read = new Set(cells.flat().flatMap(({ name }) => name.kinds.map(({ layer }) => layer)));
  return cells.length === 1 || (agree(effects) && effects.every(({ layer }) => !read.has(layer)));
}

/** A shape's `done` tests: they all pass where the effects would change nothing. Empty if there are no such tests. */
export function doneTests(effects: readonly CellEffect[], facts: Facts): number[] {
  if ((effects.some(({ index }) => index > 0) && !agree(effects)) || effects.some(({ result }) => !result)) return [];
  return effects.flatMap(({ index, result, kind, move, removes }) =>
    kind === KEEP && removes ? [facts.of(result ?? []), index, -1] : [facts.of(result ?? [], move), index, 0],
  );
}
