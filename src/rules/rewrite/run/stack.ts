import { resized } from "../../../base/arrays.ts";

const SHORT = 24;

/** A growable list of integers that is reused, so that a turn allocates nothing. */
export class Stack {
  length = 0;
  items = new Int32Array(16);

  push(value: number): void {
    if (this.length === this.items.length) this.items = resized(this.items, 4 * this.length);
    this.items[this.length++] = value;
  }

  pushPair(first: number, second: number): void {
    const { length } = this;
    if (length + 2 > this.items.length) this.items = resized(this.items, 4 * length);
    this.items[length] = first;
    this.items[length + 1] = second;
    this.length = length + 2;
  }

  /** Sorts the items from `start` on. */
  sort(start: number): void {
    const { items, length } = this;
    if (length - start > SHORT) items.subarray(start, length).sort();
    else
      for (let next = start + 1; next < length; next++) {
        const value = items[next];
        let at = next;
        for (; at > start && items[at - 1] > value; at--) items[at] = items[at - 1];
        items[at] = value;
      }
  }
}

/** The index of the lowest bit that is set. */
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);
