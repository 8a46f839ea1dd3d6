import { cellMask, WALL } from "../board.ts";
import { BoxPaths } from "../box-paths.ts";
import type { Course } from "../course.ts";

/** Measures how far along an order of packing a position is. */
export class PackingPlan {
  /** The progress of a finished position. */
  readonly length: number;
  /** Cells to fill before the first step, in any order. */
  private readonly opening: number[];
  private readonly inOpening: Uint8Array;
  /** By step: the cell that it fills, and the one it empties if it moves a parked box on. */
  private readonly fills: number[] = [];
  private readonly empties: number[] = [];
  /** By progress and cell: 1 where a box is, or is about to be, cut off from all that is left to fill. */
  readonly strays: Uint8Array[] = [];
  /** By cell: the progress if one more box were put there, where that is more than `progress`. */
  private readonly gains: Int32Array;
  private gainCells: number[] = [];
  private progress = 0;
  private openingFilled = 0;

  /**
   * `stages` are the cells that hold a box after each step; a lone stage leaves the order free. A plan that
   * `foresees` counts a box as a stray from the start if any later step would cut it off.
   */
  constructor(course: Course, stages: number[][], foresees: boolean) {
    const { board } = course;
    this.opening = stages[0];
    this.inOpening = cellMask(board, this.opening);
    this.gains = board.meter.ints(board.size);
    const masks = stages.map((stage) => cellMask(board, stage));
    for (let step = 1; step < stages.length; step++) {
      this.fills.push(stages[step].find((cell) => !masks[step - 1][cell]) ?? WALL);
      this.empties.push(stages[step - 1].find((cell) => !masks[step][cell]) ?? WALL);
    }
    this.length = this.opening.length + this.fills.length;

    const none = board.meter.bytes(board.size);
    for (let progress = 0; progress <= this.length; progress++) this.strays.push(none);
    if (stages.length === 1) return;
    const paths = new BoxPaths(board);
    for (let step = this.fills.length - 1; step >= 0; step--) {
      const filled = masks[step];
      const open = this.fills.slice(step).filter((cell) => !filled[cell]);
      paths.survey(filled, open);
      paths.spread(course.reverse, filled, open);
      const strays = board.meter.bytes(board.size);
      const later = foresees ? this.strays[this.opening.length + step + 1] : none;
      for (let cell = 1; cell < board.size; cell++) {
        strays[cell] = Number(!filled[cell] && (later[cell] || !paths.reaches(cell)));
      }
      if (!foresees) for (const cell of open) strays[cell] = 0;
      this.strays[this.opening.length + step] = strays;
    }
  }

  /** Gives the progress of these boxes, and prepares `progressWith`. */
  measure(occupied: Uint8Array): number {
    const { opening, fills, empties, gains } = this;
    for (const cell of this.gainCells) gains[cell] = 0;
    this.gainCells = [];
    let missing = 0;
    // While one cell is missing, the exclusive or of all missing cells names it.
    let which = 0;
    for (const cell of opening) {
      if (occupied[cell]) continue;
      missing++;
      which ^= cell;
    }
    this.progress = this.openingFilled = opening.length - missing;
    for (let step = 0; step < fills.length; step++) {
      if (!occupied[fills[step]]) {
        missing++;
        which ^= fills[step];
      }
      if (!occupied[empties[step]]) {
        missing--;
        which ^= empties[step];
      }
      if (missing === 0) this.progress = opening.length + step + 1;
      if (missing !== 1) continue;
      gains[which] = opening.length + step + 1;
      this.gainCells.push(which);
    }
    return this.progress;
  }

  /** The progress of the boxes last measured, with one more on `cell`. */
  progressWith(cell: number): number {
    return Math.max(this.progress, this.gains[cell], this.openingFilled + this.inOpening[cell]);
  }
}
