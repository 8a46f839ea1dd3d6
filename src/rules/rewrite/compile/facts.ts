import type { Kind } from "../language/names.ts";
import { MOVES } from "../language/words.ts";

/** A state is what one layer of one cell holds: its kind's number, then three bits for its movement. */
export const MOVE_BITS = 3;
export const MOVE_MASK = (1 << MOVE_BITS) - 1;
export const ANY_MOVE = -1;

/** The fact that holds in every cell of the board, and nowhere around it. */
export const INSIDE = 0;

/** Ends a list of facts. It is greater than any fact. */
export const END_OF_FACTS = 2 ** 30 - 1;

export interface FactTable {
  readonly count: number;
  /** By state, where its facts begin in `list`. */
  readonly starts: Int32Array;
  readonly list: Int32Array;
}

/**
 * Numbers the tests that rules make of a cell, such as "a crate or a barrel is here, about to move left". Each is
 * called a fact, and the bitboard keeps the set of cells in which it holds.
 */
export class Facts {
  count = 1;
  /** For each state, the facts that it makes true, in rising order. */
  readonly ofState: number[][];
  private readonly numbers = new Map<string, number>();

  constructor(kindCount: number) {
    this.ofState = Array.from({ length: (kindCount + 1) << MOVE_BITS }, () => []);
  }

  /** The kinds lie on one layer. */
  of(kinds: readonly Kind[], move = ANY_MOVE): number {
    const key = `${move} ${kinds.map(({ number }) => number).sort()}`;
    let fact = this.numbers.get(key);
    if (fact === undefined) {
      fact = this.count++;
      this.numbers.set(key, fact);
      for (const number of new Set(kinds.map((kind) => kind.number)))
        for (let each = 0; each < MOVES.length; each++)
          if (move === ANY_MOVE || move === each) this.ofState[(number << MOVE_BITS) | each].push(fact);
    }
    return fact;
  }

  /** `ofState` as one list, in which each state's facts end with END_OF_FACTS. */
  table(): FactTable {
    const starts = new Int32Array(this.ofState.length);
    const list: number[] = [];
    for (const [state, facts] of this.ofState.entries()) {
      starts[state] = list.length;
      for (const fact of facts) list.push(fact);
      list.push(END_OF_FACTS);
    }
    return { count: this.count, starts, list: Int32Array.from(list) };
  }
}
