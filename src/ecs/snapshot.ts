import { resized } from "../base/arrays.ts";
import type { CellColumn } from "./cell-column.ts";
import type { Column } from "./column.ts";
import type { World } from "./world.ts";

/** One field of one entity that has differed from the start at some time. */
export class Slot {
  /** The pass of `capture` or `restore` that met it last. */
  stamp = 0;

  constructor(
    readonly number: number,
    readonly column: Column | CellColumn,
    readonly id: number,
    readonly start: number,
  ) {}
}

/** Whole numbers below this take one to five bytes; other values take nine. */
const SMALL = 2 ** 29;
const WHOLE_FLOAT = 0;
const MOST_BYTES_A_SLOT = 14;
const float = new Float64Array(1);
const floatBytes = new Uint8Array(float.buffer);

/**
 * A world's positions as a few bytes each: the fields that differ from the start, in a fixed order, so that equal
 * positions have equal bytes. The tick and counters are left out while no rule has read them.
 *
 * It takes over the world's journal, so give it a clone. The bytes mean nothing to another instance.
 */
export class Snapshots {
  /** The last capture is the first `length` of these. */
  bytes = new Uint8Array(64);
  length = 0;
  /** The slots of the last capture. */
  readonly changed: Slot[] = [];
  private readonly slots: Slot[] = [];
  /** By column and entity, a slot's number plus 1. Null for a column that is left out. */
  private readonly numbers: (Int32Array | null | undefined)[] = [];
  private readonly leftOut: Column[] = [];
  /** The slots of the last restored position. */
  private restored: Slot[] = [];
  private restoredTick: number;
  private readonly startTick: number;
  private readonly startLastId: number;
  private readonly keepsTick: boolean;
  private stamp = 0;
  private cursor = 0;

  constructor(private readonly world: World) {
    world.forgetJournal();
    this.startTick = world.tick;
    this.restoredTick = world.tick;
    this.startLastId = world.lastId;
    this.keepsTick = world.tickWasRead;
  }

  /** Whether a rule has read something that was left out, so that equal bytes no longer mean equal positions. */
  get isOutdated(): boolean {
    return this.world.tickWasRead !== this.keepsTick || this.leftOut.some((column) => column.wasRead);
  }

  /** Writes the world's position to `bytes`. */
  capture(): void {
    const { changed, world } = this;
    const { places, values, length } = world.journal;
    this.stamp++;
    let count = 0;
    for (const slot of this.restored) count = this.include(slot, count);
    for (let entry = 0; entry < length; entry++) {
      const slot = this.slotAt(places[2 * entry], places[2 * entry + 1], values[entry]);
      if (slot !== null) count = this.include(slot, count);
    }
    if (changed.length > count) changed.length = count;
    const room = MOST_BYTES_A_SLOT * (changed.length + 1);
    if (this.bytes.length < room) this.bytes = new Uint8Array(2 * room);
    this.length = 0;
    if (this.keepsTick) this.putCount(world.tick - this.startTick);
    let last = 0;
    for (const { number, column, id } of changed) {
      this.putCount(number - last);
      this.putValue(column.data[id]);
      last = number;
    }
  }

  /** Takes back all since the last `restore`. */
  rewind(): void {
    this.world.rewind(0);
    this.world.tick = this.restoredTick;
  }

  /** Brings the world to a captured position, or without one to the start. It writes only what differs. */
  restore(bytes: Uint8Array = this.bytes, from = 0, to = 0): void {
    const { world, slots, restored: earlier } = this;
    world.rewind(0);
    // In another position the same id may be a node of another class, which caches notice only if it goes and comes.
    for (const { column, id, start } of earlier)
      if (id > this.startLastId && column.type !== "cells") column.write(id, start);
    const stamp = ++this.stamp;
    this.restored = [];
    this.cursor = from;
    this.restoredTick = this.startTick + (this.keepsTick && from < to ? this.takeCount(bytes) : 0);
    for (let number = 0; this.cursor < to; ) {
      number += this.takeCount(bytes);
      const slot = slots[number];
      slot.stamp = stamp;
      slot.column.write(slot.id, this.takeValue(bytes));
      this.restored.push(slot);
    }
    for (const slot of earlier) if (slot.stamp !== stamp) slot.column.write(slot.id, slot.start);
    world.forgetJournal();
    world.tick = this.restoredTick;
  }

  /** Sorts a slot that differs from the start into the first `count` of `changed`. Returns the new count. */
  private include(slot: Slot, count: number): number {
    if (slot.stamp === this.stamp) return count;
    slot.stamp = this.stamp;
    if (slot.column.data[slot.id] === slot.start) return count;
    const { changed } = this;
    let at = count;
    for (; at > 0 && changed[at - 1].number > slot.number; at--) changed[at] = changed[at - 1];
    changed[at] = slot;
    return count + 1;
  }

  /** A field that has no slot yet has never changed before, so `old` is its value at the start. */
  private slotAt(index: number, id: number, old: number): Slot | null {
    const column = this.world.columns[index];
    let numbers = this.numbers[index];
    if (numbers === null) return null;
    if (numbers === undefined && column.type === "counter" && !column.wasRead) {
      this.leftOut.push(column);
      this.numbers[index] = null;
      return null;
    }
    if (numbers === undefined || id >= numbers.length) {
      numbers = resized(numbers ?? new Int32Array(0), column.data.length);
      this.numbers[index] = numbers;
    }
    numbers[id] ||= this.slots.push(new Slot(this.slots.length, column, id, old));
    return this.slots[numbers[id] - 1];
  }

  private putCount(count: number): void {
    let rest = count;
    for (; rest > 0x7f; rest >>>= 7) this.bytes[this.length++] = rest | 0x80;
    this.bytes[this.length++] = rest;
  }

  private takeCount(bytes: Uint8Array): number {
    let count = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = bytes[this.cursor++];
      count |= (byte & 0x7f) << shift;
      if (byte < 0x80) return count;
    }
  }

  private putValue(value: number): void {
    if ((value | 0) === value && Math.abs(value) < SMALL) {
      this.putCount(((value << 1) ^ (value >> 31)) + 1);
      return;
    }
    this.putCount(WHOLE_FLOAT);
    float[0] = value;
    for (const byte of floatBytes) this.bytes[this.length++] = byte;
  }

  private takeValue(bytes: Uint8Array): number {
    const code = this.takeCount(bytes);
    if (code !== WHOLE_FLOAT) return ((code - 1) >>> 1) ^ -((code - 1) & 1);
    for (let i = 0; i < floatBytes.length; i++) floatBytes[i] = bytes[this.cursor++];
    return float[0];
  }
}
