import type { Snapshots } from "../../ecs/snapshot.ts";
import type { Meter } from "../shared/meter.ts";
import { PositionTable } from "../shared/position-table.ts";

const WORD = Int32Array.BYTES_PER_ELEMENT;

/** A world's positions, numbered. A row is a snapshot's length in bytes, then those bytes. */
export class Positions {
  private readonly table: PositionTable;
  private row = new Int32Array(0);
  private rowBytes = new Uint8Array(0);

  constructor(
    private readonly snapshots: Snapshots,
    meter: Meter,
  ) {
    this.table = new PositionTable(meter);
    snapshots.onGrowth = (bytes) => meter.reserve(bytes);
  }

  /** The number of the world's position. A new one gets the next number. */
  identify(): number {
    this.snapshots.capture();
    const { bytes, length } = this.snapshots;
    const words = 1 + Math.ceil(length / WORD);
    if (this.row.length < words) {
      this.row = new Int32Array(2 * words);
      this.rowBytes = new Uint8Array(this.row.buffer, WORD);
    }
    const { row, rowBytes } = this;
    row[words - 1] = 0;
    row[0] = length;
    for (let i = 0; i < length; i++) rowBytes[i] = bytes[i];
    return this.table.intern(row, words);
  }

  restore(position: number): void {
    const { table, row } = this;
    const [page, start] = [table.pageOf(position), table.startOf(position)];
    const length = page[start];
    for (let i = 1; (i - 1) * WORD < length; i++) row[i] = page[start + i];
    this.snapshots.restore(this.rowBytes, 0, length);
  }
}
