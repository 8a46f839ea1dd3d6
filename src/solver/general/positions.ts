import type { Snapshots } from "../../ecs/snapshot.ts";
import type { Meter } from "../shared/meter.ts";
import { PositionTable } from "../shared/position-table.ts";

const WORD = Int32Array.BYTES_PER_ELEMENT;

/** A world's positions, numbered. A row is a snapshot's length in bytes, then those bytes. */
export class Positions {
  private readonly table: PositionTable;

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
    return this.table.intern(this.snapshots.words, this.snapshots.seal());
  }

  restore(position: number): void {
    const { table, snapshots } = this;
    const page = table.pageOf(position);
    const start = table.startOf(position);
    const length = page[start];
    const { words } = snapshots;
    for (let i = 1; (i - 1) * WORD < length; i++) words[i] = page[start + i];
    snapshots.restore(snapshots.bytes, 0, length);
  }
}
