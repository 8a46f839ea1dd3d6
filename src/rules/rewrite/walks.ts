import { INSIDE, MOVE_BITS } from "./compile/facts.ts";
import type { Bitboard } from "./run/bitboard.ts";

/** On a board of more cells than this, distances are taken as the crow flies. */
const MOST_CELLS = 4096;
/** What going through a wall counts for: rules often have some way past one. */
const THROUGH_WALL = 5;

/** Steps between cells, around the tiles of one layer that no rule moves or takes away. */
export class Walks {
  /** More than most walks take. */
  readonly far: number;
  private readonly costs: Uint8Array;
  private readonly byStart: (Uint16Array | undefined)[];

  constructor(
    private readonly bitboard: Bitboard,
    layer: number,
    fixed: ReadonlySet<number>,
  ) {
    this.far = bitboard.width + bitboard.height;
    const length = 32 * bitboard.words > MOST_CELLS ? 0 : 32 * bitboard.words;
    this.costs = Uint8Array.from({ length }, (_, cell) => {
      if (!bitboard.holds(INSIDE, cell)) return 0;
      return fixed.has(bitboard.states[(cell << bitboard.layerBits) | layer] >> MOVE_BITS) ? THROUGH_WALL : 1;
    });
    this.byStart = Array.from({ length }, () => undefined);
  }

  between(from: number, to: number): number {
    const { bitboard } = this;
    if (this.costs.length > 0) return (this.byStart[from] ?? this.spread(from))[to];
    return Math.abs(bitboard.xOf(from) - bitboard.xOf(to)) + Math.abs(bitboard.yOf(from) - bitboard.yOf(to));
  }

  private spread(start: number): Uint16Array {
    const { costs } = this;
    const steps = new Uint16Array(costs.length).fill(0xffff);
    const reached = [start];
    steps[start] = 0;
    for (const cell of reached)
      for (const step of this.bitboard.steps) {
        const next = cell + step;
        if (costs[next] === 0 || steps[next] <= steps[cell] + costs[next]) continue;
        steps[next] = steps[cell] + costs[next];
        reached.push(next);
      }
    this.byStart[start] = steps;
    return steps;
  }
}
