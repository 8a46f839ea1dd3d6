// Finds where a rule comes closest to matching. It reads the rule as written, so that reports use its author's words.

import type { Direction } from "../../../base/direction.ts";
import { INSIDE, MOVE_BITS, MOVE_MASK } from "../compile/facts.ts";
import { directionsOf, movesOf } from "../language/expand.ts";
import type { Pattern, Term, WrittenRule } from "../language/parse.ts";
import { MOVES, moveOf } from "../language/words.ts";
import type { Bitboard } from "../run/bitboard.ts";

/** What each kind of mismatch adds to a placement's cost. A tile that only moves wrongly is the nearest miss. */
const COSTS = { movement: 2, missing: 4, present: 4, outside: 4 };
/** Few tiles move, so of two placements that lack one tile each, the one that has its moving tile is meant. */
const MISSING_MOVER_COST = 0.5;

/** A term that does not hold in a cell, or a cell of the pattern that is off the board. */
export interface Mismatch {
  readonly kind: keyof typeof COSTS;
  readonly cell: number;
  readonly term: Term | undefined;
  /** The state of the tile that is there but moves wrongly, or that "no" forbids. */
  readonly state: number;
}

/** A pattern, or a whole rule, laid on the board. */
export interface Placement {
  /** 0 for a match. */
  readonly cost: number;
  readonly cells: readonly number[];
  readonly mismatch: Mismatch | undefined;
}

export interface NearestMatch extends Placement {
  readonly direction: Direction;
  /** The index of the pattern that has the mismatch, if that is not the one at the chosen cell. */
  readonly otherPattern: number | undefined;
}

const EMPTY: Placement = { cost: 0, cells: [], mismatch: undefined };

const join = (first: Placement, second: Placement): Placement => ({
  cost: first.cost + second.cost,
  cells: [...first.cells, ...second.cells],
  mismatch: first.mismatch ?? second.mismatch,
});

/** The first of those with the lowest cost. */
const cheapest = <T extends Placement>(all: readonly T[]): T =>
  all.reduce((best, each) => (each.cost < best.cost ? each : best));

/**
 * The placement of `rule` with the fewest mismatches in which one of its patterns covers `cell`, or anywhere without a
 * cell. Of equal ones, the one in the `preferred` direction wins.
 */
export function nearestMatch(
  bitboard: Bitboard,
  rule: WrittenRule,
  cell: number | undefined,
  preferred: string | undefined,
): NearestMatch {
  const directions = directionsOf(rule).toSorted((a, b) => Number(b === preferred) - Number(a === preferred));
  const candidates = directions.flatMap((direction) => {
    const matcher = new Matcher(bitboard, direction);
    const anywhere = rule.left.length > 1 || cell === undefined ? rule.left.map((each) => matcher.anywhere(each)) : [];
    return rule.left.map((pattern, index) => {
      const here = cell === undefined ? anywhere[index] : matcher.covering(pattern, cell);
      const other = here.mismatch ? -1 : anywhere.findIndex((each, at) => at !== index && each.mismatch);
      const whole = anywhere.filter((_, at) => at !== index).reduce(join, here);
      // What is wrong at the chosen cell matters more than what other patterns lack.
      const cost = whole.cost + here.cost * rule.left.length;
      return { ...whole, cost, direction, otherPattern: other < 0 ? undefined : other };
    });
  });
  return cheapest(candidates);
}

class Matcher {
  private readonly step: number;

  constructor(
    private readonly bitboard: Bitboard,
    private readonly direction: Direction,
  ) {
    this.step = bitboard.steps[moveOf(direction)];
  }

  anywhere(pattern: Pattern): Placement {
    let best: Placement | undefined;
    for (let cell = 0; cell < 32 * this.bitboard.words && best?.cost !== 0; cell++) {
      const placement = this.bitboard.holds(INSIDE, cell) && this.extend(pattern, cell, this.step);
      if (placement && (!best || placement.cost < best.cost)) best = placement;
    }
    return best as Placement;
  }

  covering(pattern: Pattern, cell: number): Placement {
    const { step } = this;
    const placements = pattern.flatMap((terms, index) => {
      if (terms === null) return [];
      const before = this.extend(pattern.slice(0, index).reverse(), cell - step, -step);
      return join({ ...before, cells: before.cells.toReversed() }, this.extend(pattern.slice(index), cell, step));
    });
    return cheapest(placements);
  }

  /** Lays the cells of `pattern` from `cell` on, each ellipsis at its best length. */
  private extend([terms, ...rest]: Pattern, cell: number, step: number): Placement {
    const { bitboard } = this;
    if (terms === undefined) return EMPTY;
    if (terms === null) {
      let best = this.extend(rest, cell, step);
      for (let next = cell; best.cost > 0 && bitboard.holds(INSIDE, next); next += step)
        best = cheapest([best, this.extend(rest, next + step, step)]);
      return best;
    }
    if (!bitboard.holds(INSIDE, cell)) {
      const cost = COSTS.outside * (1 + rest.length);
      return { cost, cells: [], mismatch: { kind: "outside", cell: cell - step, term: terms[0], state: 0 } };
    }
    const mismatches = terms.flatMap((term) => this.test(term, cell) ?? []);
    const cost = mismatches.reduce(
      (sum, { kind, term }) => sum + COSTS[kind] + (kind === "missing" && term?.prefix ? MISSING_MOVER_COST : 0),
      0,
    );
    return join({ cost, cells: [cell], mismatch: mismatches[0] }, this.extend(rest, cell + step, step));
  }

  private test(term: Term, cell: number): Mismatch | undefined {
    const { states, layerBits } = this.bitboard;
    const found = term.name.kinds.flatMap(({ layer, number }) => {
      const state = states[(cell << layerBits) | layer];
      return state >> MOVE_BITS === number ? [state] : [];
    });
    if (term.prefix === "no") return found.length > 0 ? { kind: "present", cell, term, state: found[0] } : undefined;
    if (found.length === 0) return { kind: "missing", cell, term, state: 0 };
    const moves = movesOf(term.prefix, this.direction);
    const isMatch = term.prefix === "" || found.some((state) => moves.includes(MOVES[state & MOVE_MASK]));
    return isMatch ? undefined : { kind: "movement", cell, term, state: found[0] };
  }
}
