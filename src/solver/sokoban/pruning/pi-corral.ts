import { WALL } from "../board.ts";
import type { Course } from "../course.ts";
import type { SokobanPosition } from "../position.ts";
import type { Reach } from "../reach.ts";

/**
 * A PI-corral is an unfinished area closed to the player, whose fence can only be pushed inward, and by pushes that
 * the player can all make now. One of them has to be made some time, and nothing done outside can help it, so
 * the other boxes may wait. This keeps a solution, but not the shortest one.
 */
export class PiCorrals {
  /** By cell: the number of the last corral that held it, inside or in its fence. */
  private readonly corralOf: Int32Array;
  private corral = 0;

  constructor(private readonly course: Course) {
    this.corralOf = course.board.meter.ints(course.board.size);
  }

  /** The cells of the smallest fence that must be pushed, if there is one. */
  urgentBoxes(position: SokobanPosition, reach: Reach): number[] | undefined {
    const { size } = this.course.board;
    if (reach.count + position.boxes.length === size - 1) return undefined;
    const before = this.corral;
    let best: number[] | undefined;
    for (let cell = 1; cell < size; cell++) {
      if (position.occupied[cell] || reach.has(cell) || this.corralOf[cell] > before) continue;
      const fence = this.fenceAround(cell, position, reach);
      if (fence && fence.length < (best?.length ?? size)) best = fence;
    }
    return best;
  }

  private fenceAround(seed: number, { occupied }: SokobanPosition, reach: Reach): number[] | undefined {
    const { corralOf } = this;
    const { board, isTarget, motion, targets, sources } = this.course;
    const corral = ++this.corral;
    const members: number[] = [];
    const include = (cell: number): void => {
      if (cell === WALL || corralOf[cell] === corral) return;
      corralOf[cell] = corral;
      members.push(cell);
    };
    const fence: number[] = [];
    let unfinished = false;
    include(seed);
    for (const cell of members) {
      board.meter.spend(2);
      let pushable = false;
      for (let stance = cell * 4; stance < cell * 4 + 4; stance++) {
        const behind = board.next[stance];
        const ahead = motion.to[stance];
        if (!occupied[cell]) include(behind);
        else if (ahead === WALL || corralOf[behind] === corral) continue;
        // A push that is impossible now stays so, once what prevents it is a part of the corral.
        else if (!reach.has(behind)) include(occupied[ahead] && corralOf[ahead] === corral ? ahead : behind);
        else if (reach.has(ahead)) return undefined;
        else {
          include(ahead);
          pushable ||= !occupied[ahead];
        }
      }
      if (pushable) fence.push(cell);
      unfinished ||= occupied[cell] ? !isTarget[cell] : isTarget[cell] === 1 && targets.length === sources.length;
    }
    return unfinished ? fence : undefined;
  }
}
