import type { Snapshots } from "../../ecs/snapshot.ts";
import { IntList } from "../shared/int-list.ts";
import type { Meter } from "../shared/meter.ts";

const PAGE_BYTES = 1 << 16;
const FIRST_BUCKETS = 1 << 8;

function hashOf(bytes: Uint8Array, length: number): number {
  let hash = length;
  for (let i = 0; i < length; i++) {
    hash = Math.imul(hash ^ bytes[i], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Every position that a search has met, numbered from 0 in that order. */
export class Positions {
  private readonly pages: Uint8Array[] = [];
  private pageUsed = 0;
  /** For each position: its page, and where its bytes begin and end there. */
  private readonly pageOf: IntList;
  private readonly starts: IntList;
  private readonly ends: IntList;
  /** Open addressing, in pairs: a hash, and a position's number plus 1. */
  private buckets: Int32Array;

  constructor(
    private readonly snapshots: Snapshots,
    private readonly meter: Meter,
  ) {
    this.pageOf = new IntList(meter);
    this.starts = new IntList(meter);
    this.ends = new IntList(meter);
    this.buckets = meter.ints(2 * FIRST_BUCKETS);
  }

  get count(): number {
    return this.ends.length;
  }

  /** The number of the world's position. A new one gets the next number. */
  identify(): number {
    const { snapshots, buckets } = this;
    snapshots.capture();
    const hash = hashOf(snapshots.bytes, snapshots.length);
    const mask = buckets.length - 2;
    let at = hash & mask;
    for (; buckets[at + 1] !== 0; at = (at + 2) & mask)
      if (buckets[at] === hash && this.isCaptured(buckets[at + 1] - 1)) return buckets[at + 1] - 1;
    this.store();
    buckets[at] = hash;
    buckets[at + 1] = this.count;
    if (this.count * 3 > buckets.length) this.grow();
    return this.count - 1;
  }

  restore(position: number): void {
    this.snapshots.restore(this.pages[this.pageOf.get(position)], this.starts.get(position), this.ends.get(position));
  }

  private isCaptured(position: number): boolean {
    const { bytes, length } = this.snapshots;
    const start = this.starts.get(position);
    if (this.ends.get(position) - start !== length) return false;
    const page = this.pages[this.pageOf.get(position)];
    for (let i = 0; i < length; i++) if (page[start + i] !== bytes[i]) return false;
    return true;
  }

  private store(): void {
    const { pages } = this;
    const { bytes, length } = this.snapshots;
    if (pages.length === 0 || this.pageUsed + length > PAGE_BYTES) {
      pages.push(this.meter.bytes(Math.max(PAGE_BYTES, length)));
      this.pageUsed = 0;
    }
    const page = pages[pages.length - 1];
    this.pageOf.push(pages.length - 1);
    this.starts.push(this.pageUsed);
    for (let i = 0; i < length; i++) page[this.pageUsed++] = bytes[i];
    this.ends.push(this.pageUsed);
  }

  private grow(): void {
    const old = this.buckets;
    const buckets = this.meter.ints(2 * old.length);
    const mask = buckets.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let at = old[from] & mask;
      while (buckets[at + 1] !== 0) at = (at + 2) & mask;
      buckets[at] = old[from];
      buckets[at + 1] = old[from + 1];
      this.meter.spend(1);
    }
    this.buckets = buckets;
  }
}
