/** Takes `count` items out at `at`, and puts `items` there. */
export interface Splice<T> {
  readonly at: number;
  readonly count: number;
  readonly items: readonly T[];
}

const NONE: readonly never[] = [];

/** A list that grows and shrinks at either end at a cost that does not depend on its length. */
export class Deque<T> {
  /** Where the first item is in `slots`. */
  private head = 0;

  constructor(private slots: T[] = []) {}

  get length(): number {
    return this.slots.length - this.head;
  }

  at(index: number): T {
    return this.slots[this.head + index];
  }

  slice(start = 0, end = this.length): T[] {
    return this.slots.slice(this.head + start, this.head + end);
  }

  /** Returns the splice that undoes this one. */
  splice({ at, count, items }: Splice<T>): Splice<T> {
    const removed = count === 0 ? NONE : this.slice(at, at + count);
    const growth = items.length - count;
    if (growth !== 0) {
      if (at >= this.length - at - count) this.shiftTail(this.head + at + count, growth, items[0]);
      else this.shiftHead(at, growth, items[0]);
    }
    for (let i = 0; i < items.length; i++) this.slots[this.head + at + i] = items[i];
    return { at, count: items.length, items: removed };
  }

  private shiftTail(from: number, by: number, filler: T): void {
    const { slots } = this;
    const end = slots.length;
    for (let i = 0; i < by; i++) slots.push(filler);
    if (from < end) slots.copyWithin(from + by, from, end);
    for (let i = 0; i > by; i--) slots.pop();
  }

  /** Moves the first `count` items `by` places toward the front. */
  private shiftHead(count: number, by: number, filler: T): void {
    if (by > this.head) this.leaveRoom(by + (this.length >> 1), filler);
    if (count > 0) this.slots.copyWithin(this.head - by, this.head, this.head + count);
    this.head -= by;
    if (this.head > 2 * this.length) this.leaveRoom(0, filler);
  }

  private leaveRoom(room: number, filler: T): void {
    this.slots = Array.from({ length: room }, () => filler).concat(this.slice());
    this.head = room;
  }
}
