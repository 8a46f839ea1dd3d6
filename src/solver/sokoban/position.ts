import { type SokobanBoard, WALL } from "./board.ts";

/** A move of one box over any distance: its index among the boxes, and the stance it ends in. */
export const packMove = (box: number, stance: number): number => (box << 19) | stance;
const movedBox = (move: number): number => move >> 19;
export const finalStance = (move: number): number => move & ((1 << 19) - 1);

/**
 * Where the boxes and the player stand. A box at `board.size + cell` has left the board by that cell, and is in
 * nobody's way; only the search for a packing plan does that.
 */
export class SokobanPosition {
  readonly boxes: Int32Array;
  readonly occupied: Uint8Array;
  player = WALL;

  constructor(readonly board: SokobanBoard) {
    this.boxes = board.meter.ints(board.boxes.length);
    this.occupied = board.meter.bytes(board.size * 2);
    this.occupied[WALL] = 1;
  }

  /** A box placed on `WALL` is absent. */
  place(boxes: ArrayLike<number>, player: number): void {
    const { occupied, boxes: own } = this;
    for (let box = 0; box < own.length; box++) occupied[own[box]] = 0;
    for (let box = 0; box < own.length; box++) {
      own[box] = boxes[box];
      occupied[own[box]] = 1;
    }
    occupied[WALL] = 1;
    this.player = player;
  }

  moveBox(box: number, cell: number): void {
    this.occupied[this.boxes[box]] = 0;
    this.occupied[cell] = 1;
    this.boxes[box] = cell;
  }

  play(move: number): void {
    const stance = finalStance(move);
    this.moveBox(movedBox(move), stance >> 2);
    this.player = this.board.next[stance % this.board.next.length];
  }

  allOn(mask: Uint8Array): boolean {
    for (let box = 0; box < this.boxes.length; box++) if (!mask[this.boxes[box]]) return false;
    return true;
  }
}
