import { resized } from "../../base/arrays.ts";
import { Checkpoint, UndoLimit } from "../builtin.ts";
import type { CellColumn } from "../cell-column.ts";
import type { CollectionColumn } from "../collections/collection-column.ts";
import type { Column } from "../column.ts";
import type { Component } from "../component.ts";
import type { World } from "../world.ts";
import { compactIds } from "./compact-ids.ts";
import { pack, packedLength, type Snapshot } from "./packing.ts";
import { holdsReferences, Slot } from "./slot.ts";
import { numberFrom, textFrom, toBytes } from "./value-bytes.ts";

/** Assigns numbers from 0 to names, consistently across the threads that share it. */
export interface SharedNames {
  readonly count: number;
  numberOf(name: string): number;
  nameOf(number: number): string;
}

/** Lets worlds in different threads, which began in the same state, load each other's snapshots. */
export interface SharedLayout {
  readonly places: SharedNames;
  readonly texts: SharedNames;
  /** The component of this name. It throws for one that the scene does not know. */
  component(name: string): Component;
}

/** The column with this path, which this world may not have used yet. */
export function columnAt(world: World, path: string, shared: SharedLayout): Column | CellColumn {
  const find = () => world.columns.find((column) => column.path === path);
  if (!find()) world.store(shared.component(path.slice(0, path.lastIndexOf("."))));
  return find() as Column | CellColumn;
}

/** The first word holds the tick, so no slot has a place below this, and 0 can stand for none. */
const FIRST_PLACE = 4;
const NUMBER_BYTES = 8;

/**
 * Stores and loads the positions of one world. A position is a string of bytes, each of which belongs to one field of
 * one entity and holds its value XOR its value at the start. A byte gets its offset, or "place", when it first differs,
 * so what never changes costs nothing. The bytes are updated from the journal, and a load writes only the fields whose
 * bytes differ. Unless it is exact, a position leaves out the tick, counters and the serials of spawned entities while
 * no script has read them. Nothing else may use the world's journal meanwhile.
 */
export class Snapshots {
  /** The bytes as of the last `update`, four to a word, lowest first. */
  words = new Int32Array(16);
  wordCount = 1;
  /** By place. A place that another thread defined has none until this one meets it. */
  readonly slotAtPlace: (Slot | undefined)[] = [];
  /** The places that have a slot, in the order in which they got it. */
  readonly boundPlaces: number[] = [];
  readonly keepsTick: boolean;
  private readonly keepsSerials: boolean;
  private readonly countersRead: number;
  private placeCount = FIRST_PLACE;
  /** By column index and id. */
  private readonly slots: (Slot | undefined)[][] = [];
  private readonly leftOut: Slot[] = [];
  private readonly references: Slot[] = [];
  private readonly startTexts: Map<CollectionColumn, Map<number, string>>;
  private readonly startTick: number;
  readonly startLastId: number;
  /** The tick that `revert` returns to. */
  private baseTick: number;
  /** How many entries of the journal the bytes cover. */
  private covered = 0;
  /** Pairs of a word's index and its old value, for each change of the bytes since the last `commit`. */
  trail = new Int32Array(64);
  trailLength = 0;
  /** What `store` returned last. */
  packed = new Int32Array(packedLength(this.words.length));
  private changedPlaces = new Int32Array(4 * this.words.length);
  private valueBytes = new Uint8Array(NUMBER_BYTES);
  private readonly sharedTexts: number[] = [];
  private readonly ownTexts: number[] = [];
  private loads = 0;

  /** The world's present state becomes the start. */
  constructor(
    readonly world: World,
    private readonly isExact = false,
    private readonly shared?: SharedLayout,
  ) {
    world.clearJournal();
    this.startTick = world.tick;
    this.baseTick = world.tick;
    this.startLastId = world.lastId;
    this.keepsTick = isExact || world.tickWasRead;
    this.keepsSerials = isExact || world.serialWasRead;
    this.countersRead = world.countersRead;
    const textsOf = (column: CollectionColumn) =>
      new Map([...column.collections.keys()].map((id) => [id, column.textOf(id)]));
    this.startTexts = new Map(world.collectionColumns.map((column) => [column, textsOf(column)]));
  }

  /** Whether a script has read something that is left out, so that equal snapshots may be different positions. */
  get isOutdated(): boolean {
    const { world } = this;
    if (world.countersRead !== this.countersRead && !this.isExact) return true;
    return (world.tickWasRead && !this.keepsTick) || (world.serialWasRead && !this.keepsSerials);
  }

  /** The world's position, in an array that the next call overwrites. */
  store(): Snapshot {
    this.update();
    pack(this.words, this.wordCount, this.packed);
    return this.packed;
  }

  /** Brings the world to the position whose snapshot begins at `source[start]`. */
  load(source: Int32Array, start = 0): void {
    const { world } = this;
    this.revert();
    if (this.shared) this.reserve(FIRST_PLACE + this.shared.places.count);
    const count = this.takeWords(source, start);
    const stamp = ++this.loads;
    for (let i = 0; i < count; i++) {
      const place = this.changedPlaces[i];
      const slot = this.slotAtPlace[place] ?? this.meetPlace(place);
      this.changedPlaces[i] = slot.stamp === stamp ? 0 : place;
      slot.stamp = stamp;
    }
    for (let i = 0; i < count; i++)
      if (this.changedPlaces[i] !== 0) this.decode(this.slotAtPlace[this.changedPlaces[i]] as Slot);
    world.clearJournal();
    world.tick = this.baseTick = this.startTick + this.words[0];
  }

  /** Returns to the start, with all that snapshots leave out. */
  loadStart(): void {
    this.load(Int32Array.of(1));
    for (const { column, id, start } of this.leftOut) column.put(id, start as number);
  }

  /** Undoes everything since the last `load` or `commit`. */
  revert(): void {
    const { world, words, trail } = this;
    if (world.journal.length > 0) world.rewind(0);
    world.tick = this.baseTick;
    for (let at = this.trailLength - 2; at >= 0; at -= 2) words[trail[at]] = trail[at + 1];
    this.trailLength = 0;
    this.covered = 0;
  }

  /** Makes the present position the one that `revert` returns to. */
  commit(): void {
    this.update();
    this.world.clearJournal();
    this.baseTick = this.world.tick;
    this.trailLength = 0;
    this.covered = 0;
  }

  /** Brings `words` up to date. */
  update(): void {
    const { world } = this;
    this.readJournal();
    if (!this.keepsSerials && world.lastId > this.startLastId) {
      compactIds(world, this.startLastId, this.references);
      this.readJournal();
    }
    if (this.keepsTick) this.setWord(0, world.tick - this.startTick);
  }

  private readJournal(): void {
    const { places, values, length } = this.world.journal;
    for (let entry = this.covered; entry < length; entry++) {
      const index = places[2 * entry];
      const id = places[2 * entry + 1];
      // A field without a slot has never changed before, so its old value is that of the start.
      const slot = this.slots[index]?.[id] ?? this.addSlot(this.world.columns[index], id, values[entry]);
      if (slot.isKept) this.encode(slot);
    }
    this.covered = length;
  }

  private encode(slot: Slot): void {
    const { column, collectionColumn, id, places } = slot;
    const value = slot.isSharedText ? this.sharedText(column.data[id]) : column.data[id];
    if (slot.onlyPlace !== 0 && (value | 0) === value && (value ^ (slot.start as number)) >>> 8 === 0) {
      this.setByte(slot.onlyPlace, value ^ (slot.start as number));
      return;
    }
    const bytes = this.xorWithStart(slot, toBytes(collectionColumn ? collectionColumn.textOf(id) : value));
    const length = Math.max(bytes.length, places.length);
    for (let at = 0; at < length; at++) {
      const byte = at < bytes.length ? bytes[at] : 0;
      if (at < places.length && places[at] !== 0) this.setByte(places[at], byte);
      else if (byte !== 0) this.setByte(this.addPlace(slot, at), byte);
    }
  }

  private decode(slot: Slot): void {
    const { world } = this;
    const { column, collectionColumn, id, places } = slot;
    let value: number;
    if (slot.onlyPlace !== 0) value = (slot.start as number) ^ this.byteAt(slot.onlyPlace);
    else {
      const stored = collectionColumn ? new Uint8Array(places.length) : this.valueBytes.fill(0);
      for (let at = 0; at < places.length; at++) if (places[at] !== 0) stored[at] = this.byteAt(places[at]);
      const bytes = this.xorWithStart(slot, stored);
      if (collectionColumn) {
        collectionColumn.restore(id, JSON.parse(textFrom(bytes)));
        return;
      }
      value = numberFrom(bytes);
    }
    column.put(id, slot.isSharedText ? this.ownText(value) : value);
    // In another position the same id may be a node of another class.
    if (id > this.startLastId && column === world.identity.fields.script) world.forgetQueriedNodes();
  }

  /** `bytes` XOR those of the slot's value at the start. The result for a collection ends in a zero. */
  private xorWithStart({ start }: Slot, bytes: Uint8Array): Uint8Array {
    if (typeof start === "string") {
      const startBytes = toBytes(start);
      const result = new Uint8Array(Math.max(bytes.length, startBytes.length) + 1);
      result.set(bytes);
      for (let at = 0; at < startBytes.length; at++) result[at] ^= startBytes[at];
      return result;
    }
    const result = this.valueBytes;
    for (let at = 0; at < NUMBER_BYTES; at++) result[at] = bytes[at];
    const startBytes = toBytes(start);
    for (let at = 0; at < NUMBER_BYTES; at++) result[at] ^= startBytes[at];
    return result;
  }

  /** Each world numbers its texts in its own order, so shared snapshots hold shared numbers. */
  private sharedText(own: number): number {
    this.sharedTexts[own] ??= (this.shared as SharedLayout).texts.numberOf(this.world.texts.all[own]);
    return this.sharedTexts[own];
  }

  private ownText(shared: number): number {
    this.ownTexts[shared] ??= this.world.texts.hold((this.shared as SharedLayout).texts.nameOf(shared));
    return this.ownTexts[shared];
  }

  /** Makes `words` those of a snapshot. Lists the bytes that change in `changedPlaces`, and returns their number. */
  private takeWords(source: Int32Array, start: number): number {
    const { words, wordCount, changedPlaces } = this;
    const end = start + source[start];
    let at = start + 1;
    let mask = 0;
    let count = 0;
    for (let word = 0; word < wordCount; word++) {
      if ((word & 31) === 0) mask = at < end ? source[at++] : 0;
      const wanted = (mask >>> word) & 1 ? source[at++] : 0;
      let difference = words[word] ^ wanted;
      if (difference === 0) continue;
      words[word] = wanted;
      if (word === 0) continue;
      for (let place = 4 * word; difference !== 0; place++, difference >>>= 8)
        if ((difference & 0xff) !== 0) changedPlaces[count++] = place;
    }
    return count;
  }

  private byteAt(place: number): number {
    return (this.words[place >> 2] >>> (8 * place)) & 0xff;
  }

  private setByte(place: number, byte: number): void {
    const shift = 8 * place;
    this.setWord(place >> 2, (this.words[place >> 2] & ~(0xff << shift)) | (byte << shift));
  }

  private setWord(word: number, value: number): void {
    const { words, trailLength } = this;
    if (words[word] === value) return;
    if (trailLength === this.trail.length) this.trail = resized(this.trail, 4 * trailLength);
    this.trail[trailLength] = word;
    this.trail[trailLength + 1] = words[word];
    this.trailLength = trailLength + 2;
    words[word] = value;
  }

  private addSlot(column: Column | CellColumn, id: number, startValue: number): Slot {
    const collectionColumn = this.world.collectionColumns.find((each) => each === column) ?? null;
    const isSharedText = this.shared !== undefined && column.type === "text";
    const number = isSharedText ? this.sharedText(startValue) : startValue;
    const start = collectionColumn ? (this.startTexts.get(collectionColumn)?.get(id) ?? "null") : number;
    const isUnread =
      column.type !== "cells" &&
      ((column.type === "counter" && !column.wasRead) ||
        [Checkpoint, UndoLimit].some((each) => each === column.store.component));
    const slot = new Slot(column, collectionColumn, id, start, this.isExact || !isUnread, isSharedText);
    this.slots[column.index] ??= [];
    this.slots[column.index][id] = slot;
    if (!slot.isKept) this.leftOut.push(slot);
    if (holdsReferences(column)) this.references.push(slot);
    return slot;
  }

  private addPlace(slot: Slot, at: number): number {
    const place = this.shared
      ? FIRST_PLACE + this.shared.places.numberOf(JSON.stringify([slot.column.path, slot.id, at]))
      : this.placeCount;
    this.bindPlace(slot, at, place);
    return place;
  }

  /** Finds the slot of a place that another thread defined. */
  private meetPlace(place: number): Slot {
    const { world } = this;
    const shared = this.shared as SharedLayout;
    const [path, id, at] = JSON.parse(shared.places.nameOf(place - FIRST_PLACE)) as [string, number, number];
    const column = columnAt(world, path, shared);
    if (column.type !== "cells") world.reserve(id);
    const slot = this.slots[column.index]?.[id] ?? this.addSlot(column, id, column.data[id]);
    this.bindPlace(slot, at, place);
    return slot;
  }

  private bindPlace(slot: Slot, at: number, place: number): void {
    const { start, places } = slot;
    while (places.length <= at) places.push(0);
    places[at] = place;
    const isWhole = typeof start === "number" && (start | 0) === start;
    slot.onlyPlace = isWhole && places.length === 1 ? place : 0;
    this.reserve(place + 1);
    this.slotAtPlace[place] = slot;
    this.boundPlaces.push(place);
  }

  private reserve(placeCount: number): void {
    if (placeCount <= this.placeCount) return;
    this.placeCount = placeCount;
    this.wordCount = (placeCount + 3) >> 2;
    while (this.slotAtPlace.length < placeCount) this.slotAtPlace.push(undefined);
    if (this.wordCount <= this.words.length) return;
    this.words = resized(this.words, 2 * this.wordCount);
    this.packed = resized(this.packed, packedLength(this.words.length));
    this.changedPlaces = resized(this.changedPlaces, 4 * this.words.length);
  }
}
