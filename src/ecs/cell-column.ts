import { GridotError } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import type { ColumnListener } from "./column.ts";
import type { Journal } from "./journal.ts";
import { eachRun, pack, type Runs } from "./runs.ts";
import type { World } from "./world.ts";

export type CellData = Uint8Array | Uint16Array;

/** A small whole number for each cell of the board, such as a layer's kind of tile. It is state like any column. */
export class CellColumn {
  readonly type = "cells";
  /** Indexed by the world's cell numbers. The border holds 0. */
  data: CellData;
  /** Its index in `world.columns`. */
  readonly index: number;
  private readonly journal: Journal;
  private listeners: ColumnListener[] | null = null;
  private counts: Int32Array | null = null;
  /** For each value that was asked about, a bit for each cell that holds it. */
  private sets: (Int32Array | undefined)[] = [];

  /** If `names` gives a name for each value, saves and the hash use the names, so they survive renumbering. */
  constructor(
    private readonly world: World,
    readonly path: string,
    readonly largest: number,
    readonly names?: readonly string[],
  ) {
    this.data = this.blank();
    this.journal = world.journal;
    this.index = world.columns.push(this) - 1;
  }

  write(cell: number, value: number): void {
    const old = this.data[cell];
    if (old === value) return;
    this.journal.record(this.index, cell, old);
    this.put(cell, value);
  }

  /** Stores a value and notifies the listeners, without journalling it. */
  put(cell: number, value: number): void {
    const { data, listeners } = this;
    const old = data[cell];
    data[cell] = value;
    if (listeners !== null) for (let i = 0; i < listeners.length; i++) listeners[i](cell, value, old);
  }

  /** `listener` is called on every change, undo included. It must not write. */
  listen(listener: ColumnListener): void {
    this.listeners = (this.listeners ?? []).concat(listener);
  }

  /** How many cells hold `value`, which is not 0. */
  count(value: number): number {
    return (this.counts ?? this.startIndex())[value];
  }

  /** The cells that hold `value`, which is not 0, in reading order. */
  cellsOf(value: number): number[] {
    const cells: number[] = [];
    const count = this.count(value);
    if (count === 0) return cells;
    const set = this.sets[value] ?? this.gather(value);
    for (let word = 0; cells.length < count; word++)
      for (let bits = set[word]; bits !== 0; bits &= bits - 1) cells.push(32 * word + 31 - Math.clz32(bits & -bits));
    return cells;
  }

  /** Adapts the data after the board is resized. Listeners are not called. */
  refit(oldStride: number): void {
    const { data } = this;
    const { width, height, stride } = this.world.grid;
    this.data = this.blank();
    for (let y = 1; y <= height; y++) {
      const start = y * oldStride + 1;
      this.data.set(data.subarray(start, start + Math.min(width, oldStride - 2)), y * stride + 1);
    }
    this.sets = [];
    if (this.counts) this.recount(this.counts);
  }

  copyFrom(other: CellColumn): void {
    this.data.set(other.data);
  }

  /** The board's values row by row, for a save. */
  stored(): Runs {
    const { width, height, stride } = this.world.grid;
    const values = this.blank(width * height);
    for (let y = 0, start = stride + 1; y < height; y++, start += stride)
      values.set(this.data.subarray(start, start + width), y * width);
    return pack(values, (value) => this.names?.[value] ?? value);
  }

  /** Loads the result of `stored`, without journalling it. Cells beyond its end are emptied. */
  restore(runs: Runs): void {
    const { width, height, stride } = this.world.grid;
    const numbers = new Map(this.names?.map((name, value) => [name as unknown, value]));
    const fill = (value: number, start: number, end: number): void => {
      for (let at = start; at < end; at++) {
        const cell = stride + 1 + at + 2 * Math.floor(at / width);
        if (this.data[cell] !== value) this.put(cell, value);
      }
    };
    const length = eachRun(runs, width * height, (given, start, end) => {
      const value = (this.names ? numbers.get(given) : given) as number;
      if (!Number.isInteger(value) || value < 0 || value > this.largest)
        throw new GridotError(
          `${quote(this.path)} cannot hold ${quote(typeof given === "string" ? given : JSON.stringify(given))}`,
        );
      fill(value, start, end);
    });
    fill(0, length, width * height);
  }

  private blank(length = this.world.grid.first.length): CellData {
    return this.largest < 256 ? new Uint8Array(length) : new Uint16Array(length);
  }

  private startIndex(): Int32Array {
    const counts = new Int32Array(this.largest + 1);
    this.counts = counts;
    this.recount(counts);
    this.listen((cell, value, old) => {
      counts[old]--;
      counts[value]++;
      const left = this.sets[old];
      const joined = this.sets[value];
      if (left) left[cell >> 5] ^= 1 << cell;
      if (joined) joined[cell >> 5] ^= 1 << cell;
    });
    return counts;
  }

  private recount(counts: Int32Array): void {
    const { data } = this;
    counts.fill(0);
    for (let cell = 0; cell < data.length; cell++) counts[data[cell]]++;
  }

  private gather(value: number): Int32Array {
    const { data } = this;
    const set = new Int32Array((data.length >> 5) + 1);
    for (let cell = data.indexOf(value); cell >= 0; cell = data.indexOf(value, cell + 1)) set[cell >> 5] |= 1 << cell;
    this.sets[value] = set;
    return set;
  }
}
