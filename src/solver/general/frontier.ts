import type { Snapshots } from "../../ecs/snapshot/snapshots.ts";
import { Heap } from "../shared/heap.ts";
import { IntList } from "../shared/int-list.ts";
import type { Meter } from "../shared/meter.ts";
import { NONE } from "../shared/position-table.ts";
import type { Estimate } from "./estimate.ts";
import { NOTHING_NEW, Novelty } from "./novelty.ts";

/** How much more a move still to make counts than one made: among the promising nodes, and in the other queues. */
const [PROMISING_GREED, GREED] = [30, 3];
/** Puts every node of one rank before all of the next. */
const RANK_SPAN = 2 ** 36;

/**
 * The nodes yet to expand, in three queues that take turns: those that look nearest to a win, novel ones, and rare
 * ones. Each node comes out exactly once, so the order cannot invalidate a proof.
 */
export class Frontier {
  private readonly promising: Heap;
  private readonly novel: Heap;
  private readonly rare: Heap;
  private readonly queues: readonly Heap[];
  private readonly isTaken: IntList;
  private readonly novelty: Novelty;
  private turn = 0;

  constructor(
    snapshots: Snapshots,
    private readonly estimate: Estimate,
    meter: Meter,
    private readonly greed: number,
  ) {
    this.promising = new Heap(meter);
    this.novel = new Heap(meter);
    this.rare = new Heap(meter);
    this.queues = [this.promising, this.novel, this.rare];
    this.isTaken = new IntList(meter);
    this.novelty = new Novelty(snapshots, meter);
  }

  /** Takes the next node by number, while the world is in its position. */
  add(node: number, moves: number, spot: number): void {
    const { novelty, estimate } = this;
    const movesLeft = estimate.movesLeft();
    const cost = moves + GREED * this.greed * movesLeft;
    novelty.look(spot);
    // The moves left change with nearly every step, so among equal ones too many positions would count as new.
    const width = novelty.width(estimate.tasksLeft ?? movesLeft);
    this.isTaken.push(0);
    this.promising.push(moves + PROMISING_GREED * this.greed * movesLeft, node);
    if (width !== NOTHING_NEW) this.novel.push(width * RANK_SPAN + cost, node);
    this.rare.push(novelty.familiarity() * RANK_SPAN + cost, node);
  }

  take(): number {
    const { queues, isTaken } = this;
    for (let tried = 0; tried < queues.length; tried++) {
      this.turn = (this.turn + 1) % queues.length;
      for (const queue = queues[this.turn]; queue.size > 0; ) {
        const node = queue.pop();
        if (isTaken.get(node)) continue;
        isTaken.set(node, 1);
        return node;
      }
    }
    return NONE;
  }
}
