import { PositionTable } from "../shared/position-table.ts";
import { type SokobanBoard, WALL } from "./board.ts";
import type { SokobanPosition } from "./position.ts";

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 7), 0x9e3779b1);
  const twice = Math.imul(once ^ (once >>> 15), 0x85ebca6b);
  return twice ^ (twice >>> 13);
}

/** Rows of the player's cell and the boxes' cells. A row keeps the order of its boxes, but is equal in any order. */
export class BoxTable extends PositionTable {
  private readonly row: Int32Array;
  private readonly boxes: Int32Array;
  /** Of the position in `row`. */
  private occupied: Uint8Array = new Uint8Array(0);

  constructor(board: SokobanBoard) {
    super(board.meter);
    this.row = board.meter.ints(1 + board.boxes.length);
    this.boxes = this.row.subarray(1);
  }

  find(position: SokobanPosition): number {
    return this.numberOf(this.rowOf(position));
  }

  add(position: SokobanPosition): number {
    return this.intern(this.rowOf(position));
  }

  load(id: number, into: SokobanPosition): void {
    const { row } = this;
    const [page, start] = [this.pageOf(id), this.startOf(id)];
    for (let i = 0; i < row.length; i++) row[i] = page[start + i];
    into.place(this.boxes, row[0]);
  }

  protected override hashOf(row: Int32Array, length: number): number {
    let hash = scramble(~row[0]);
    for (let i = 1; i < length; i++) hash = (hash + scramble(row[i])) | 0;
    return hash;
  }

  protected override equals(page: Int32Array, start: number, row: Int32Array, length: number): boolean {
    let absent = 0;
    for (let i = 1; i < length; i++) {
      const cell = page[start + i];
      if (!this.occupied[cell]) return false;
      absent += Number(cell === WALL) - Number(row[i] === WALL);
    }
    return absent === 0 && page[start] === row[0];
  }

  private rowOf({ boxes, player, occupied }: SokobanPosition): Int32Array {
    const { row } = this;
    row[0] = player;
    for (let box = 0; box < boxes.length; box++) row[box + 1] = boxes[box];
    this.occupied = occupied;
    return row;
  }
}
