import { Heap } from "../../shared/heap.ts";
import type { Meter } from "../../shared/meter.ts";
import { Random } from "../random.ts";

/** Every other turn goes to the best of this many cells, drawn at random. */
const DRAWS = 6;

interface Cell {
  rank: number;
  queue: Heap;
}

/** The open nodes of a search, in one queue for each combination of features. */
export class FeatureSpace {
  private readonly cells = new Map<number, Cell>();
  /** The cells whose queue is not empty. */
  private readonly open: Cell[] = [];
  private readonly random = new Random();
  private turn = 0;
  private favourBest = false;

  constructor(private readonly meter: Meter) {}

  get isEmpty(): boolean {
    return this.open.length === 0;
  }

  /** `rank` names the cell, a lower one being better. */
  push(rank: number, key: number, node: number): void {
    let cell = this.cells.get(rank);
    if (!cell) {
      cell = { rank, queue: new Heap(this.meter) };
      this.cells.set(rank, cell);
    }
    if (cell.queue.size === 0) this.open.push(cell);
    cell.queue.push(key, node);
  }

  /** The node of least key in the cell whose turn it is. */
  pop(): number {
    const { open } = this;
    this.favourBest = !this.favourBest;
    if (!this.favourBest) this.turn++;
    this.turn %= open.length;
    let chosen = this.turn;
    for (let draw = 0; this.favourBest && draw < DRAWS; draw++) {
      const other = this.random.below(open.length);
      if (open[other].rank < open[chosen].rank) chosen = other;
    }
    const { queue } = open[chosen];
    if (queue.size === 1) {
      open.splice(chosen, 1);
      if (this.turn >= chosen) this.turn = Math.max(0, this.turn - 1);
    }
    return queue.pop();
  }
}
