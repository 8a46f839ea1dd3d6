import type { SokobanPosition } from "../position.ts";
import type { Deadlocks } from "../pruning/deadlocks.ts";
import type { Reach } from "../reach.ts";
import { clamp, type Guide, type MoveSink } from "./feature-search.ts";
import { cellOf, type MoveRater } from "./features.ts";

/** Weighs no move, and so goes wherever the boxes are nearest their targets. It suits small and cramped levels. */
export class GreedyGuide implements Guide {
  constructor(
    private readonly rater: MoveRater,
    private readonly deadlocks: Deadlocks,
  ) {}

  isLost(position: SokobanPosition): boolean {
    return this.deadlocks.isLost(position);
  }

  expand(position: SokobanPosition, reach: Reach, moves: MoveSink): number {
    const { now, candidates } = this.rater.rate(position, reach);
    for (const { move, distance, regions, shut } of candidates) {
      moves.offer(move, 0, clamp(distance + 2 * regions, 2 ** 24) * 64 + clamp(shut + 24, 64));
    }
    return cellOf(now);
  }
}
