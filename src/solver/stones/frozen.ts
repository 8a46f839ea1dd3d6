import { NONE, type StonesBoard } from "./board.ts";
import type { StonesPosition } from "./position.ts";

/** Finds stones that can never move again. A cracked wall holds none, since it may fall. */
export class Frozen {
  /** By a stone's index. */
  private readonly held: Uint8Array;
  private readonly isGoal: Uint8Array;

  constructor(
    private readonly board: StonesBoard,
    private readonly position: StonesPosition,
  ) {
    this.held = board.meter.bytes(board.stoneCount);
    this.isGoal = board.meter.bytes(board.size << board.kindBits);
    for (const goal of board.target) this.isGoal[goal] = 1;
  }

  /** Whether a stone is frozen off its goal. All are assumed frozen, and each that could move is released. */
  isLost(): boolean {
    const { held, isGoal } = this;
    const { layout } = this.position;
    const { kindBits, steps, meter } = this.board;
    for (let i = 0; i < held.length; i++) held[i] = 1;
    for (;;) {
      let changed = false;
      let misplaced = false;
      for (let i = 0; i < held.length; i++) {
        if (!held[i]) continue;
        const cell = layout[i] >> kindBits;
        if (this.isPinned(cell, steps[1]) && this.isPinned(cell, steps[3])) misplaced ||= !isGoal[layout[i]];
        else {
          held[i] = 0;
          changed = true;
        }
      }
      meter.spend(held.length);
      if (!misplaced || !changed) return misplaced;
    }
  }

  private isPinned(cell: number, step: number): boolean {
    return this.isBacked(cell, step) || this.isBacked(cell, -step);
  }

  /** Whether that side has room neither for the stone nor for the hero. A chain is held only if it ends at a wall. */
  private isBacked(cell: number, step: number): boolean {
    const { solid, chain } = this.board;
    for (let at = cell + step; !solid[at]; at += step) {
      const stone = this.position.stoneIn(at);
      if (stone === NONE || !this.held[stone]) return false;
      if (!chain) break;
    }
    return true;
  }
}
