import { resized } from "../base/arrays.ts";
import type { BoxColumn } from "./boxes/box-column.ts";
import { ROOT } from "./builtin.ts";
import type { CellColumn } from "./cell-column.ts";
import type { Column, Renumber } from "./column.ts";
import { PackedNumbers } from "./packed-numbers.ts";
import { Texts } from "./texts.ts";
import type { World } from "./world.ts";

/** One field of one entity, or one cell of a column, that has differed from the start at some time. */
export class Slot {
  /** The pass of `capture` or `restore` that met it last. */
  stamp = 0;
  /** What it holds in the last capture. The content of a box goes by a number. */
  value = 0;
  /** What it holds in the position that was restored last. */
  held = 0;

  constructor(
    readonly number: number,
    readonly column: Column | CellColumn,
    readonly box: BoxColumn | null,
    readonly id: number,
    readonly start: number,
    /** Whether its entity was made after the start. */
    readonly isSpawned: boolean,
  ) {}
}

/** What one more entry in a table of texts costs, beside its characters. */
const BYTES_A_TEXT = 80;

/**
 * A world's positions as a few bytes each: the fields that differ from the start, in a fixed order, so that equal
 * positions have equal bytes. The tick, counters and the serials of spawned entities are left out while no rule has read
 * them: such entities are numbered by age, without gaps.
 *
 * It takes over the world's journal, so give it a clone. The bytes mean nothing to another instance.
 */
export class Snapshots extends PackedNumbers {
  /** Told of the memory that the contents of boxes take. */
  onGrowth: (bytes: number) => void = () => {};
  private readonly slots: Slot[] = [];
  /** The first `count` are the slots of the last capture. */
  private readonly found: Slot[] = [];
  private count = 0;
  /** By column and entity, a slot's number plus 1. Null for a column that is left out. */
  private readonly numbers: (Int32Array | null | undefined)[] = [];
  private readonly leftOut: Column[] = [];
  private readonly contents = new Texts();
  private readonly startContents: Map<BoxColumn, Map<number, string>>;
  /** The slots of the last restored position. */
  private restored: Slot[] = [];
  private restoredTick: number;
  /** While a capture has gaps to close: the new id of each spawned entity, or 0 for a freed one, and the last of them. */
  private newIds: number[] | null = null;
  private newLastId = 0;
  private readonly startTick: number;
  private readonly startLastId: number;
  private readonly keepsTick: boolean;
  private readonly keepsSerials: boolean;
  private stamp = 0;

  constructor(private readonly world: World) {
    super();
    world.forgetJournal();
    this.startTick = world.tick;
    this.restoredTick = world.tick;
    this.startLastId = world.lastId;
    this.keepsTick = world.tickWasRead;
    this.keepsSerials = world.serialWasRead;
    const textsOf = (column: BoxColumn) => new Map([...column.boxes.keys()].map((id) => [id, column.textOf(id)]));
    this.startContents = new Map(world.boxColumns.map((column) => [column, textsOf(column)]));
  }

  /** The slots of the last capture. */
  get changed(): readonly Slot[] {
    return this.found.slice(0, this.count);
  }

  /** Whether a rule has read something that was left out, so that equal bytes no longer mean equal positions. */
  get isOutdated(): boolean {
    const { tickWasRead, serialWasRead } = this.world;
    for (const column of this.leftOut) if (column.wasRead) return true;
    return tickWasRead !== this.keepsTick || serialWasRead !== this.keepsSerials;
  }

  /** Whether the world is surely in the position that was restored last. */
  get isUnchanged(): boolean {
    return this.world.journal.length === 0 && !this.keepsTick;
  }

  /** Writes the world's position to `bytes`. */
  capture(): void {
    const { found, world } = this;
    const { places, values, length } = world.journal;
    this.stamp++;
    this.newIds = world.lastId > this.startLastId && !this.keepsSerials ? this.closeGaps() : null;
    let count = 0;
    if (this.newIds !== null) for (const slot of this.restored) count = this.include(slot, count);
    for (let entry = 0; entry < length; entry++) {
      const slot = this.slotAt(places[2 * entry], places[2 * entry + 1], values[entry]);
      if (slot !== null) count = this.include(slot, count);
    }
    if (this.newIds === null) count = this.addUntouched(count);
    this.count = count;
    this.startWriting(count + 1);
    if (this.keepsTick) this.putCount(world.tick - this.startTick);
    let last = 0;
    for (let at = 0; at < count; at++) {
      const { number, value } = found[at];
      this.putCount(number - last);
      this.putValue(value);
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
    for (const slot of earlier) if (slot.isSpawned) this.write(slot, slot.start);
    const stamp = ++this.stamp;
    this.restored = [];
    this.cursor = from;
    this.restoredTick = this.startTick + (this.keepsTick && from < to ? this.takeCount(bytes) : 0);
    for (let number = 0; this.cursor < to; ) {
      number += this.takeCount(bytes);
      const slot = slots[number];
      slot.stamp = stamp;
      slot.held = this.takeValue(bytes);
      this.write(slot, slot.held);
      this.restored.push(slot);
    }
    for (const slot of earlier) if (slot.stamp !== stamp) this.write(slot, slot.start);
    world.forgetJournal();
    world.tick = this.restoredTick;
  }

  private write({ column, box, id }: Slot, value: number): void {
    if (box === null) column.write(id, value);
    else if (box.textOf(id) !== this.contents.all[value]) box.restore(id, JSON.parse(this.contents.all[value]));
  }

  /** Null if no spawned entity has been freed. */
  private closeGaps(): number[] | null {
    const { world, startLastId } = this;
    const { lastId } = world;
    let id = startLastId + 1;
    while (id <= lastId && world.isAlive(id)) id++;
    if (id > lastId) return null;
    this.newLastId = startLastId;
    const newIds: number[] = [];
    for (id = startLastId + 1; id <= lastId; id++) newIds.push(world.isAlive(id) ? ++this.newLastId : 0);
    return newIds;
  }

  private newId(id: number): number {
    return id > this.startLastId ? (this.newIds as number[])[id - this.startLastId - 1] : id;
  }

  private readonly newSerial: Renumber = (serial) =>
    this.world.entityOf(serial) > this.startLastId
      ? this.world.serialOf(this.newId(this.world.entityOf(serial)))
      : serial;

  /** Sorts a slot that differs from the start into the first `count` of `found`. Returns the new count. */
  private include(met: Slot, count: number): number {
    if (met.stamp === this.stamp) return count;
    met.stamp = this.stamp;
    let slot = met;
    let value: number;
    if (this.newIds === null)
      value = met.box === null ? met.column.data[met.id] : this.numberOf(met.box.textOf(met.id));
    else {
      const id = met.isSpawned ? this.newId(met.id) : met.id;
      if (id === 0) return count;
      if (id !== met.id) slot = this.slotAt(met.column.index, id, 0) as Slot;
      value = this.renumberedValue(met);
    }
    if (value === slot.start) return count;
    slot.value = value;
    const { found } = this;
    let at = count;
    for (; at > 0 && found[at - 1].number > slot.number; at--) found[at] = found[at - 1];
    found[at] = slot;
    return count + 1;
  }

  /** Merges in the restored slots that the journal does not name, which need no look at the world. */
  private addUntouched(touched: number): number {
    const { found, restored, stamp } = this;
    let count = touched;
    for (const slot of restored) if (slot.stamp !== stamp) count++;
    while (found.length < count) found.push(restored[0]);
    for (let from = restored.length - 1, own = touched - 1, to = count - 1; to > own; from--) {
      const slot = restored[from];
      if (slot.stamp === stamp) continue;
      while (own >= 0 && found[own].number > slot.number) found[to--] = found[own--];
      slot.value = slot.held;
      found[to--] = slot;
    }
    return count;
  }

  private renumberedValue({ column, box, id }: Slot): number {
    const { globals, numbering } = this.world;
    if (box !== null) return this.numberOf(JSON.stringify(box.stored(id, this.newSerial)));
    if (column === globals.fields.lastId && id === ROOT) return this.newLastId + numbering.skipped;
    return column.type === "ref" ? this.newId(column.data[id]) : column.data[id];
  }

  private numberOf(content: string): number {
    const { length } = this.contents.all;
    const number = this.contents.hold(content);
    if (number === length) this.onGrowth(BYTES_A_TEXT + content.length);
    return number;
  }

  /** A field that has no slot yet has never changed before, so `old` is its value at the start. */
  private slotAt(index: number, id: number, old: number): Slot | null {
    const numbers = this.numbers[index];
    if (numbers === null) return null;
    const number = numbers === undefined || id >= numbers.length ? 0 : numbers[id];
    return number === 0 ? this.addSlot(index, id, old) : this.slots[number - 1];
  }

  private addSlot(index: number, id: number, old: number): Slot | null {
    const { world, slots } = this;
    const column = world.columns[index];
    let numbers = this.numbers[index];
    if (!numbers && column.type === "counter" && !column.wasRead) {
      this.leftOut.push(column);
      this.numbers[index] = null;
      return null;
    }
    if (!numbers || id >= numbers.length) numbers = resized(numbers ?? new Int32Array(0), column.data.length);
    this.numbers[index] = numbers;
    const box = world.boxColumns.find((each) => each === column) ?? null;
    const start = box ? this.numberOf(this.startContents.get(box)?.get(id) ?? "null") : old;
    numbers[id] = slots.push(
      new Slot(slots.length, column, box, id, start, column.type !== "cells" && id > this.startLastId),
    );
    return slots[slots.length - 1];
  }
}
