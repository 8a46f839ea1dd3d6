import { resized } from "../base/arrays.ts";
import type { Column } from "./column.ts";
import type { Store } from "./store.ts";

const OUTSIDE = -1;

/**
 * The entities in each cell, as linked lists sorted by id. Cells are numbered on a board with a one-cell border, so a
 * step is an addition and needs no bounds check. Cell 0, a corner of the border, means "not on the board".
 */
export class CellIndex {
  width = 0;
  height = 0;
  stride = 0;
  /** What a step in each direction adds to a cell. */
  readonly steps = new Int32Array(4);
  /** By cell: its first entity, 0 if it is empty, and below 0 on the border. */
  first = new Int32Array(0);
  /** How many solid tiles lie in a cell. */
  solid = new Uint8Array(0);
  /** By entity: the next entity in the same cell, or 0. */
  next = new Int32Array(0);
  cellOf = new Int32Array(0);
  /** Each listener is called when an entity in its store changes cell, undo included. */
  readonly watchers: { store: Store; listener: () => void }[] = [];
  private readonly solidListeners: ((cell: number) => void)[] = [];

  constructor(
    width: number,
    height: number,
    present: Column,
    readonly x: Column,
    readonly y: Column,
  ) {
    this.resize(width, height);
    present.listen((id, placed) => this.relocate(id, placed ? this.cellAt(x.data[id], y.data[id]) : 0));
  }

  /** Renumbers the cells. Every entity on the board must fit the new size. */
  resize(width: number, height: number): void {
    const { x, y, cellOf } = this;
    this.width = width;
    this.height = height;
    this.stride = width + 2;
    this.steps.set([-1, 1, -this.stride, this.stride]);
    this.first = new Int32Array(this.stride * (height + 2)).fill(OUTSIDE);
    this.solid = new Uint8Array(this.first.length);
    for (let row = 0; row < height; row++) this.first.fill(0, this.cellAt(0, row), this.cellAt(0, row) + width);
    x.movesBy(1);
    y.movesBy(this.stride);
    for (let id = cellOf.length - 1; id > 0; id--) {
      if (cellOf[id] === 0) continue;
      cellOf[id] = 0;
      this.relocate(id, this.cellAt(x.data[id], y.data[id]));
    }
  }

  addSolid(cell: number, tiles: number): void {
    this.solid[cell] += tiles;
    for (const listener of this.solidListeners) listener(cell);
  }

  /** Calls `listener` when a solid tile comes or goes, undo included. */
  onSolidChange(listener: (cell: number) => void): void {
    this.solidListeners.push(listener);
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

  /** Updates the index after one coordinate has changed. */
  shift(id: number, cells: number): void {
    const from = this.cellOf[id];
    if (from === 0) return;
    const { first } = this;
    const to = from + cells;
    // The fast path: an entity that is alone in its cell steps into an empty one.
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
