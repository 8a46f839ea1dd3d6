import type { CellColumn } from "./cell-column.ts";
import type { Column } from "./column.ts";
import type { World } from "./world.ts";

const float = new Float64Array(1);
const floatBits = new Int32Array(float.buffer);

// The hash has two 32-bit halves. Each has its own multipliers, so that they collide independently.
function mixLow(state: number, word: number): number {
  const mixed = Math.imul(state ^ word, 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
  return again ^ (again >>> 16);
}

function mixHigh(state: number, word: number): number {
  const mixed = Math.imul(state + word, 0x7feb352d);
  const again = Math.imul(mixed ^ (mixed >>> 14), 0x846ca68b);
  return again ^ (again >>> 17);
}

function hashText(text: string): [number, number] {
  let low = 0x243f6a88;
  let high = 0x13198a2e;
  for (let i = 0; i < text.length; i++) {
    low = mixLow(low, text.charCodeAt(i));
    high = mixHigh(high, text.charCodeAt(i));
  }
  return [low, high];
}

const hex = (lane: number): string => (lane >>> 0).toString(16).padStart(8, "0");

/**
 * The sum of a hash of each (field name, entity, value) that is not 0, so it depends on the state alone. It is updated
 * from the journal on demand: a game that is never hashed pays nothing, and otherwise the cost follows the writes.
 */
export class StateHash {
  /** How much of the journal the sum covers; -1 before the first use. */
  covered = -1;
  private low = 0;
  private high = 0;
  private readonly columnKeys: [number, number][] = [];
  private readonly textKeys = new Map<string, [number, number]>();

  constructor(private readonly world: World) {}

  /** 16 hex digits for the state and the tick. */
  digest(): string {
    if (this.covered < 0) this.sumAll();
    else this.catchUp();
    this.covered = this.world.journal.length;
    const { low, high } = this;
    this.addCollections();
    const digest = hex(mixLow(this.low, this.world.tick)) + hex(mixHigh(this.high, this.world.tick));
    this.low = low;
    this.high = high;
    return digest;
  }

  /** Call before the journal is rewound to `mark`, which is below `covered`. */
  retreat(mark: number): void {
    const { length } = this.world.journal;
    this.catchUp();
    this.swapBack(length, mark, 1);
    this.swapForward(mark, length);
    this.covered = mark;
  }

  /** Each collection caches its own hash until it changes. */
  private addCollections(): void {
    for (const column of this.world.collectionColumns) {
      const key = this.keyOf(column.path);
      for (const [id, collection] of column.collections) {
        const text = column.textOf(id);
        if (text === "null") continue;
        collection.key ??= hashText(column.hashedText(id));
        this.add(key, this.world.serialOf(id), collection.key, 1);
      }
    }
  }

  private sumAll(): void {
    this.low = 0;
    this.high = 0;
    this.textKeys.clear();
    const { columns, lastId } = this.world;
    for (const [index, column] of columns.entries()) {
      const last = column.type === "cells" ? column.data.length - 1 : lastId;
      for (let id = 1; id <= last; id++) this.include(column, index, id, column.data[id], 1);
    }
  }

  private catchUp(): void {
    const { length } = this.world.journal;
    this.swapBack(length, this.covered, -1);
    this.swapForward(this.covered, length);
  }

  // The journal holds only old values. Swapping them into the columns, newest first, gives each write's old and new
  // value.
  private swapBack(from: number, to: number, signOfOld: number): void {
    const { places, values } = this.world.journal;
    for (let entry = from - 1; entry >= to; entry--) {
      const index = places[2 * entry];
      const id = places[2 * entry + 1];
      const column = this.world.columns[index];
      this.include(column, index, id, values[entry], signOfOld);
      this.include(column, index, id, column.data[id], -signOfOld);
      this.swap(entry);
    }
  }

  private swapForward(from: number, to: number): void {
    for (let entry = from; entry < to; entry++) this.swap(entry);
  }

  private swap(entry: number): void {
    const { places, values } = this.world.journal;
    const { data } = this.world.columns[places[2 * entry]];
    const id = places[2 * entry + 1];
    const value = data[id];
    data[id] = values[entry];
    values[entry] = value;
  }

  private include(column: Column | CellColumn, index: number, place: number, value: number, sign: number): void {
    if (value === 0) return;
    const { serialMap, texts } = this.world;
    this.columnKeys[index] ??= hashText(column.path);
    const text =
      column.type === "cells" ? column.names?.[value] : column.type === "text" ? texts.all[value] : undefined;
    const owner = column.type === "cells" ? place : serialMap.serialOf(place);
    float[0] = column.type === "ref" ? serialMap.serialOf(value) : value;
    this.add(this.columnKeys[index], owner, text === undefined ? floatBits : this.keyOf(text), sign);
  }

  private add(key: [number, number], owner: number, words: ArrayLike<number>, sign: number): void {
    this.low = (this.low + sign * mixLow(mixLow(mixLow(key[0], owner), words[0]), words[1])) | 0;
    this.high = (this.high + sign * mixHigh(mixHigh(mixHigh(key[1], owner), words[0]), words[1])) | 0;
  }

  private keyOf(text: string): [number, number] {
    const key = this.textKeys.get(text) ?? hashText(text);
    this.textKeys.set(text, key);
    return key;
  }
}
