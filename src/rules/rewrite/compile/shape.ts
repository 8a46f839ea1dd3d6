import { byLayer, type Kind } from "../language/names.ts";
import type { Term } from "../language/parse.ts";
import { moveOf } from "../language/words.ts";
import { type Facts, INSIDE } from "./facts.ts";

/** A row of adjacent cells, compiled into tests of facts. */
export interface Shape {
  readonly length: number;
  /** Triples of a fact, its cell's index, and a mask to flip by: 0 if it must hold, -1 if it must not. */
  readonly tests: readonly number[];
  /** The length of the first part of `tests`, which has the facts that must hold. */
  readonly required: number;
  /** Triples like `tests`. A match that passes all of them would change nothing, and is skipped. */
  readonly done: readonly number[];
}

/** Each cell's sets lie on one layer, unless they follow "no". */
export function compileShape(cells: readonly (readonly Term[])[], facts: Facts, done: readonly number[] = []): Shape {
  const [present, inside, absent]: number[][] = [[], [], []];
  for (const [index, terms] of cells.entries()) {
    const banned = new Set<Kind>(terms.flatMap(({ prefix, name }) => (prefix === "no" ? name.kinds : [])));
    const wanted = terms.filter(({ prefix }) => prefix !== "no");
    for (const { prefix, name } of wanted) {
      // No tile is ever found moving in a random direction.
      const kinds = prefix === "randomdir" ? [] : name.kinds.filter((kind) => !banned.has(kind));
      present.push(facts.of(kinds, moveOf(prefix)), index, 0);
    }
    if (wanted.length === 0) inside.push(INSIDE, index, 0);
    for (const [layer, kinds] of byLayer([...banned]))
      if (!wanted.some(({ name }) => name.kinds[0].layer === layer)) absent.push(facts.of(kinds), index, -1);
  }
  return {
    length: cells.length,
    tests: [...present, ...inside, ...absent],
    required: present.length + inside.length,
    done,
  };
}
