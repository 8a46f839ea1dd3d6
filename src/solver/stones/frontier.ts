import { Heap } from "../shared/heap.ts";
import type { Meter } from "../shared/meter.ts";
import { PositionTable } from "../shared/position-table.ts";
import { NONE, type StonesBoard } from "./board.ts";

/** Scales a key's first part above its tie-break. */
const MAJOR = 2 ** 24;
/** The moves that a push is taken to cost. More than it does, so that the search presses on. */
const PUSH_WEIGHT = 6;

/** The nodes that wait to be expanded. One may be handed out more than once. */
export interface Frontier {
  add(node: number, moves: number, pushesLeft: number, layout: Int32Array): void;
  /** NONE once there are no more. */
  take(): number;
}

/** The order of A*. */
export class ShortestFrontier implements Frontier {
  private readonly heap: Heap;

  constructor(meter: Meter) {
    this.heap = new Heap(meter);
  }

  add(node: number, moves: number, pushesLeft: number): void {
    this.heap.push((moves + pushesLeft) * MAJOR + Math.min(pushesLeft, MAJOR - 1), node);
  }

  take(): number {
    return this.heap.size > 0 ? this.heap.pop() : NONE;
  }
}

/**
 * Two orders take turns. One is weighted A*, and holds every node. The other holds only novel ones, which are the first
 * at their estimate to have two stones lie as they do. It leads out of dead ends that look nearly won.
 */
export class GreedyFrontier implements Frontier {
  private readonly all: Heap;
  private readonly novel: Heap;
  private readonly seen: PositionTable;
  private readonly fact = new Int32Array(3);
  private turn = 0;

  constructor(
    private readonly board: StonesBoard,
    private readonly greed: number,
  ) {
    this.all = new Heap(board.meter);
    this.novel = new Heap(board.meter);
    this.seen = new PositionTable(board.meter);
  }

  add(node: number, moves: number, pushesLeft: number, layout: Int32Array): void {
    const { seen, fact } = this;
    this.all.push(pushesLeft === 0 ? 0 : moves + PUSH_WEIGHT * this.greed * pushesLeft, node);
    const known = seen.count;
    fact[0] = pushesLeft;
    // Only stones next in order are paired, so that the cost stays linear.
    for (let i = 0; i < layout.length; i++) {
      fact[1] = layout[i];
      fact[2] = i < this.board.stoneCount ? layout[(i + 1) % this.board.stoneCount] : -i;
      seen.intern(fact);
    }
    if (seen.count > known) this.novel.push(pushesLeft * MAJOR + moves, node);
  }

  take(): number {
    if (this.turn++ % 2 === 1 && this.novel.size > 0) return this.novel.pop();
    return this.all.size > 0 ? this.all.pop() : NONE;
  }
}
