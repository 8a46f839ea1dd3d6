import type { Rule } from "./rule.ts";

/**
 * For each kind of change to the board, the rules that it may enable, as a sparse bit set: pairs of a word's index and
 * its bits. Change `2 * fact` is that fact becoming true in some cell, `2 * fact + 1` is it becoming false, and
 * `2 * factCount + layer` is any write to a layer.
 */
export type Dependents = readonly (readonly number[])[];

export function dependentsOf(rules: readonly Rule[], factCount: number, layers: Iterable<number>): Dependents {
  const dependents = Array.from({ length: 2 * factCount + Math.max(-1, ...layers) + 1 }, (): number[] => []);
  const add = (change: number, rule: number): void => {
    const pairs = dependents[change];
    if (pairs.at(-2) !== rule >> 5) pairs.push(rule >> 5, 0);
    pairs[pairs.length - 1] |= 1 << rule;
  };
  for (const [index, { patterns, writes }] of rules.entries()) {
    for (const { shape } of patterns.flat()) {
      for (let at = 0; at < shape.done.length; at += 3) add(2 * shape.done[at] + 1 + shape.done[at + 2], index);
      for (let at = 0; at < shape.tests.length; at += 3) add(2 * shape.tests[at] - shape.tests[at + 2], index);
    }
    for (const layer of writes) add(2 * factCount + layer, index);
  }
  return dependents;
}
