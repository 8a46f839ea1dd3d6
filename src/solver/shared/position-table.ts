import type { Meter } from "./meter.ts";
import { RowList } from "./row-list.ts";

export const NONE = -1;

const FIRST_BUCKETS = 16;

/**
 * Numbers rows of integers from 0, in the order in which a search meets them. Rows are compared in full, so no hash
 * collision can spoil a proof.
 */
export class PositionTable extends RowList {
  /** Open addressing, in pairs: a hash, and a row's number plus 1. */
  private buckets: Int32Array;

  constructor(meter: Meter) {
    super(meter);
    this.buckets = meter.ints(2 * FIRST_BUCKETS);
  }

  /** The row's number, or NONE. */
  numberOf(row: Int32Array, length = row.length): number {
    return this.buckets[this.bucketOf(row, length, this.hashOf(row, length)) + 1] - 1;
  }

  /** The row's number. A new row is added, and gets the number that `count` had. */
  intern(row: Int32Array, length = row.length): number {
    const { buckets } = this;
    const hash = this.hashOf(row, length);
    const at = this.bucketOf(row, length, hash);
    if (buckets[at + 1] !== 0) return buckets[at + 1] - 1;
    this.push(row, length);
    buckets[at] = hash;
    buckets[at + 1] = this.count;
    if (this.count * 3 > buckets.length) this.grow();
    return this.count - 1;
  }

  protected hashOf(row: Int32Array, length: number): number {
    let hash = length;
    for (let i = 0; i < length; i++) {
      hash = Math.imul(hash ^ row[i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash;
  }

  protected equals(page: Int32Array, start: number, row: Int32Array, length: number): boolean {
    for (let i = 0; i < length; i++) if (page[start + i] !== row[i]) return false;
    return page[start - 1] === length;
  }

  /** Where the row's pair stands, or would. */
  private bucketOf(row: Int32Array, length: number, hash: number): number {
    const { buckets } = this;
    const mask = buckets.length - 2;
    this.meter.spend(length);
    let at = hash & mask;
    for (; buckets[at + 1] !== 0; at = (at + 2) & mask) {
      const number = buckets[at + 1] - 1;
      if (buckets[at] === hash && this.equals(this.pageOf(number), this.startOf(number), row, length)) break;
    }
    return at;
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
