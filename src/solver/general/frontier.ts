import type { Snapshots } from "../../ecs/snapshot/snapshots.ts";
import { Heap } from "../shared/heap.ts";
import { IntList } from "../shared/int-list.ts";
import type { Meter } from "../shared/meter.ts";
import type { Estimate } from "./estimate.ts";
import { NOTHING_NEW, Novelty } from "./novelty.ts";

export const NO_POSITION = -1;

/** The positions yet to expand. Each one comes out exactly once, so the order cannot spoil a proof. */
export interface Frontier {
  /** Takes the next position by number, while the world is in it. */
  add(position: number, depth: number): void;
  take(): number;
}

/** Breadth first, which finds the fewest moves. */
export class NearestFirst implements Frontier {
  private added = 0;
  private taken = 0;

  add(): void {
    this.added++;
  }

  take(): number {
    return this.taken < this.added ? this.taken++ : NO_POSITION;
  }
}

/** How much more a move still to make counts than one made. */
const GREED = 3;
/** Puts every position of one rank of novelty before all of the next. */
const RANK_SPAN = 2 ** 44;

/** Takes turns between the position that looks nearest to a win, and the nearest one that showed something new. */
export class PromisingFirst implements Frontier {
  private readonly promising: Heap;
  private readonly novel: Heap;
  private readonly isTaken: IntList;
  private readonly novelty: Novelty;
  private turn = 0;

  constructor(
    private readonly snapshots: Snapshots,
    private readonly estimate: Estimate,
    meter: Meter,
    private readonly greed: number,
  ) {
    this.promising = new Heap(meter);
    this.novel = new Heap(meter);
    this.isTaken = new IntList(meter);
    this.novelty = new Novelty(meter);
  }

  add(position: number, depth: number): void {
    const estimate = this.estimate();
    const cost = depth + GREED * this.greed * estimate;
    const rank = this.novelty.rank(this.snapshots, estimate);
    this.isTaken.push(0);
    this.promising.push(cost, position);
    if (rank !== NOTHING_NEW) this.novel.push(rank * RANK_SPAN + cost, position);
  }

  take(): number {
    this.turn ^= 1;
    const novel = this.turn === 0 ? this.takeFrom(this.novel) : NO_POSITION;
    return novel === NO_POSITION ? this.takeFrom(this.promising) : novel;
  }

  private takeFrom(heap: Heap): number {
    while (heap.size > 0) {
      const position = heap.pop();
      if (this.isTaken.get(position)) continue;
      this.isTaken.set(position, 1);
      return position;
    }
    return NO_POSITION;
  }
}
