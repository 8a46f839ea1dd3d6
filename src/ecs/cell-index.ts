import { resized } from "../base/arrays.ts";
import type { Column } from "./column.ts";
import type { Store } from "./store.ts";

const OUTSIDE = -1;

/**
 * The cell index: who is where, by id. Cells are numbered on a board with a rim, so a step is an addition and needs no
 * bounds check. Cell 0, a corner of the rim, means nowhere.
 */
export class CellIndex {
  readonly stride: number;
  /** What a step in each direction adds to a cell. */
  readonly steps: Int32Array;
  /** A cell's first occupant: 0 if it is empty, below 0 on the rim. */
  readonly first: Int32Array;
  /** An entity's next fellow occupant, or 0. */
  next = new Int32Array(0);
  cellOf = new Int32Array(0);
  /** Each is told when a holder of its store's component changes cell, undo included. */
  readonly watchers: { store: Store; listener: () => void }[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
    present: Column,
    readonly x: Column,
    readonly y: Column,
  ) {
    this.stride = width + 2;
    this.steps = Int32Array.of(-1, 1, -this.stride, this.stride);
    this.first = new Int32Array(this.stride * (height + 2)).fill(OUTSIDE);
    for (let row = 0; row < height; row++) this.first.fill(0, this.cellAt(0, row), this.cellAt(0, row) + width);
    x.cellStep = 1;
    y.cellStep = this.stride;
    present.listen((id, placed) => this.relocate(id, placed ? this.cellAt(x.data[id], y.data[id]) : 0));
  }

  /** The cell at a place, or 0 outside the board. */
  cellAt(x: number, y: number): number {
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? ((y | 0) + 1) * this.stride + (x | 0) + 1 : 0;
  }

  xOf(cell: number): number {
    return (cell % this.stride) - 1;
  }

  yOf(cell: number): number {
    return ((cell / this.stride) | 0) - 1;
  }

  isInside(cell: number): boolean {
    return this.first[cell] !== OUTSIDE;
  }

  /** The first occupant of `cell` that has the store's component, or 0. */
  find(cell: number, store: Store): number {
    for (let id = this.first[cell]; id > 0; id = this.next[id]) if (store.has(id)) return id;
    return 0;
  }

  occupants(cell: number): number[] {
    const ids: number[] = [];
    for (let id = this.first[cell]; id > 0; id = this.next[id]) ids.push(id);
    return ids;
  }

  reserve(capacity: number): void {
    this.next = resized(this.next, capacity);
    this.cellOf = resized(this.cellOf, capacity);
  }

  /** Follows a change of one coordinate. */
  shift(id: number, cells: number): void {
    const from = this.cellOf[id];
    if (from === 0) return;
    const { first } = this;
    const to = from + cells;
    // Most steps lead from a cell of one's own to an empty one.
    if (first[to] !== 0 || first[from] !== id || this.next[id] !== 0 || this.watchers.length > 0) this.relocate(id, to);
    else {
      first[from] = 0;
      first[to] = id;
      this.cellOf[id] = to;
    }
  }

  private relocate(id: number, to: number): void {
    const { first, next, cellOf } = this;
    const from = cellOf[id];
    cellOf[id] = to;
    if (from !== 0) {
      let before = first[from];
      if (before === id) first[from] = next[id];
      else {
        while (next[before] !== id) before = next[before];
        next[before] = next[id];
      }
    }
    if (to !== 0) {
      let before = first[to];
      if (before === 0 || before > id) {
        next[id] = before;
        first[to] = id;
      } else {
        while (next[before] !== 0 && next[before] < id) before = next[before];
        next[id] = next[before];
        next[before] = id;
      }
    }
    for (const { store, listener } of this.watchers) if (store.count > 0 && store.has(id)) listener();
  }
}
