import { countWork } from "../../tree/tick/running.ts";

const PAGE_BITS = 9;
const PAGE_SIZE = 1 << PAGE_BITS;

/** A distance for some cells. It is kept in pages, so that a short search costs no more on a large board. */
export class Distances {
  private readonly pages: (number[] | undefined)[] = [];

  /** -1 for a cell that has none. */
  get(cell: number): number {
    const page = this.pages[cell >> PAGE_BITS];
    return page === undefined ? -1 : page[cell & (PAGE_SIZE - 1)];
  }

  set(cell: number, distance: number): void {
    countWork(1);
    this.pages[cell >> PAGE_BITS] ??= new Array(PAGE_SIZE).fill(-1);
    (this.pages[cell >> PAGE_BITS] as number[])[cell & (PAGE_SIZE - 1)] = distance;
  }
}

export interface Ways {
  readonly steps: ArrayLike<number>;
  canEnter(cell: number): boolean;
  /** The cell whose neighbours count as those of `cell`, if not itself: the other end of a tunnel. */
  exitOf?(cell: number): number;
  /** The most steps. */
  readonly limit?: number;
}

/** Breadth first from `cells`, to which it appends each cell that it reaches. */
export function spread(cells: number[], { steps, canEnter, exitOf, limit = Infinity }: Ways): Distances {
  const distances = new Distances();
  for (const cell of cells) distances.set(cell, 0);
  for (const cell of cells) {
    const distance = distances.get(cell) + 1;
    if (distance > limit) break;
    const exit = exitOf ? exitOf(cell) : cell;
    for (let i = 0; i < steps.length; i++) {
      const next = exit + steps[i];
      if (distances.get(next) >= 0 || !canEnter(next)) continue;
      distances.set(next, distance);
      cells.push(next);
    }
  }
  return distances;
}
