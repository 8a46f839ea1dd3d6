import { IntList } from "./int-list.ts";
import type { Meter } from "./meter.ts";

const PAGE_BITS = 16;
const PAGE = 1 << PAGE_BITS;
const FIRST_PAGE = 64;

/** A growing list of rows of integers. They lie in pages, so a huge list is never copied. */
export class RowList {
  private readonly pages: Int32Array[] = [];
  /** How much of the last page is taken. Each row stands there behind its length. */
  private used = 0;
  /** For each row: its page, shifted by PAGE_BITS, and where its length stands there. */
  private readonly places: IntList;

  constructor(protected readonly meter: Meter) {
    this.places = new IntList(meter);
  }

  get count(): number {
    return this.places.length;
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

  push(row: Int32Array, length: number): void {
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
}
