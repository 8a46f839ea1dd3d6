import type { Meter } from "../shared/meter.ts";
import type { Placed, StonesPuzzle } from "./puzzle.ts";

export const NONE = -1;
/** By direction. */
export const LETTERS = "lrud";
/** More than any search can deal, so it stands for any greater health. */
const MOST_BLOWS = 2 ** 31 - 1;

/**
 * What never changes in a puzzle, with a ring of wall round it so that no step needs a bounds check.
 * A stone is `cell << kindBits | kind`. A layout is the stones in order, then the blows that each cracked wall takes.
 */
export class StonesBoard {
  readonly size: number;
  /** By direction. */
  readonly steps: Int32Array;
  readonly kinds: string[];
  readonly kindBits: number;
  readonly stoneCount: number;
  readonly chain: boolean;
  readonly solid: Uint8Array;
  /** By cell, or NONE: a teleporter's twin, a changer's kind, and a cracked wall's index in a layout. */
  readonly twin: Int32Array;
  readonly changer: Int32Array;
  readonly crack: Int32Array;
  readonly crackedCells: number[];
  readonly hero: number;
  readonly start: Int32Array;
  readonly target: Int32Array;

  constructor(
    readonly puzzle: StonesPuzzle,
    readonly meter: Meter,
  ) {
    const { width, height, stones, target, changers, cracked } = puzzle;
    this.size = (width + 2) * (height + 2);
    this.steps = Int32Array.of(-1, 1, -width - 2, width + 2);
    this.kinds = [...new Set([...stones, ...changers, ...target].map(({ kind }) => kind))];
    this.kindBits = 32 - Math.clz32(Math.max(this.kinds.length - 1, 0));
    this.stoneCount = stones.length;
    this.chain = puzzle.chain;
    this.hero = this.padded(puzzle.hero);

    this.solid = meter.bytes(this.size).fill(1);
    for (let cell = 0; cell < width * height; cell++) this.solid[this.padded(cell)] = puzzle.walls[cell];
    this.twin = meter.ints(this.size).fill(NONE);
    for (const [a, b] of puzzle.teleporters) {
      this.twin[this.padded(a)] = this.padded(b);
      this.twin[this.padded(b)] = this.padded(a);
    }
    this.changer = meter.ints(this.size).fill(NONE);
    for (const { cell, kind } of changers) this.changer[this.padded(cell)] = this.kinds.indexOf(kind);
    this.crack = meter.ints(this.size).fill(NONE);
    this.crackedCells = cracked.map(({ cell }) => this.padded(cell));
    for (const [index, cell] of this.crackedCells.entries()) this.crack[cell] = stones.length + index;

    this.start = Int32Array.from([...this.encode(stones), ...cracked.map(({ blows }) => Math.min(blows, MOST_BLOWS))]);
    this.target = this.encode(target);
  }

  /** A stone once it has stepped into `cell`, before any teleporter acts. */
  entering(stone: number, cell: number): number {
    const kind = this.changer[cell];
    return (cell << this.kindBits) | (kind === NONE ? stone & ((1 << this.kindBits) - 1) : kind);
  }

  private padded(cell: number): number {
    const { width } = this.puzzle;
    return cell + 2 * Math.floor(cell / width) + width + 3;
  }

  private encode(stones: readonly Placed[]): Int32Array {
    const code = ({ cell, kind }: Placed): number => (this.padded(cell) << this.kindBits) | this.kinds.indexOf(kind);
    return Int32Array.from(stones, code).sort();
  }
}
