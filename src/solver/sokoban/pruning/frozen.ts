import { cellMask, WALL } from "../board.ts";
import type { Course } from "../course.ts";
import type { SokobanPosition } from "../position.ts";

/** Finds the boxes that can never move again, because walls, dead cells and other such boxes hold them. */
export class FrozenBoxes {
  /** 1 for `WALL` and for each frozen box. */
  readonly mask: Uint8Array;
  /** The first `count` are the cells of the frozen boxes. */
  readonly cells: Int32Array;
  count = 0;

  constructor(private readonly course: Course) {
    this.mask = cellMask(course.board, []);
    this.cells = course.board.meter.ints(course.sources.length);
  }

  /**
   * Assumes that all boxes are frozen, and releases each that could move. Returns whether a frozen one is off target.
   */
  findsStuckBox({ boxes }: SokobanPosition): boolean {
    const { mask, cells } = this;
    for (let index = 0; index < this.count; index++) mask[cells[index]] = 0;
    let count = 0;
    for (let box = 0; box < boxes.length; box++) {
      if (boxes[box] === WALL) continue;
      cells[count++] = boxes[box];
      mask[boxes[box]] = 1;
    }
    for (let before = -1; before !== count; ) {
      before = count;
      count = 0;
      for (let index = 0; index < before; index++) {
        if (this.canMove(cells[index])) mask[cells[index]] = 0;
        else cells[count++] = cells[index];
      }
      this.course.board.meter.spend(before);
    }
    this.count = count;
    for (let index = 0; index < count; index++) if (!this.course.isTarget[cells[index]]) return true;
    return false;
  }

  private canMove(cell: number): boolean {
    const { to, room } = this.course.motion;
    for (let stance = cell * 4; stance < cell * 4 + 4; stance++) {
      if (!this.mask[to[stance]] && !this.mask[room[stance]]) return true;
    }
    return false;
  }
}
