import { IntList } from "./int-list.ts";
import type { Meter } from "./meter.ts";

export const NONE = -1;

const PAGE_BITS = 16;
const PAGE = 1 << PAGE_BITS;
const FIRST_PAGE = 64;
const FIRST_BUCKETS = 16;

/**
 * Numbers rows of integers from 0, in the order in which a search meets them. Rows are compared in full, so no clash of
 * hashes can spoil a proof. They lie in pages, so a huge table is never copied.
 */
export class PositionTable {
  private readonly pages: Int32Array[] = [];
  /** How much of the last page is taken. Each row stands there behind its length. */
  private used = 0;
  /** For each row: its page, shifted by PAGE_BITS, and where its length stands there. */
  private readonly places: IntList;
  /** Open addressing, in pairs: a hash, and a row's number plus 1. */
  private buckets: Int32Array;

  constructor(protected readonly meter: Meter) {
    this.places = new IntList(meter);
    this.buckets = meter.ints(2 * FIRST_BUCKETS);
  }

  get count(): number {
    return this.places.length;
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
    this.store(row, length);
    buckets[at] = hash;
    buckets[at + 1] = this.count;
    if (this.count * 3 > buckets.length) this.grow();
    return this.count - 1;
  }

  /** The array that holds a row, from `startOf` on. */
  pageOf(number: number): Int32Array {
    return this.pages[this.places.get(number) >>> PAGE_BITS];
  }

  startOf(number: number): number {
    return (this.places.get(number) & (PAGE - 1)) + 1;
  }

  get(number: number, index: number): number {
    return this.pageOf(number)[this.startOf(number) + index];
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

  private store(row: Int32Array, length: number): void {
    const { pages } = this;
    const room = pages.length === 0 ? 0 : pages[pages.length - 1].length;
    if (this.used + length >= room) {
      pages.push(this.meter.ints(Math.max(length + 1, Math.min(PAGE, 4 * room), FIRST_PAGE)));
      this.used = 0;
    }
    const page = pages[pages.length - 1];
    this.places.push(((pages.length - 1) << PAGE_BITS) | this.used);
    page[this.used++] = length;
    for (let i = 0; i < length; i++) page[this.used++] = row[i];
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
