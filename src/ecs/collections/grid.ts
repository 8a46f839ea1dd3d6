import type { Point } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Renumber } from "../column.ts";
import type { Field } from "../fields.ts";
import { eachRun, pack } from "../runs.ts";
import { areSameItems, type Collection, CollectionColumn, collectionsByView } from "./collection-column.ts";
import { type Item, ItemCodec, itemField } from "./items.ts";

/** A value for each cell of the board. */
export interface Grid<T> {
  /** Off the board, it gives the value that all cells start with. */
  get(cell: Point): T;
  set(cell: Point, value: T): void;
  fill(value: T): void;
}

/** A value for each cell of the board, which starts as the initial value of `of`. Assigning a grid copies it. */
export function grid<T>(of: Field<T>): Field<Grid<T>> {
  if (of?.type === "ref") throw new GridotError("a grid cannot hold nodes; board.at tells which are in a cell");
  return { type: "grid", initial: [] as never, of: itemField("grid", of), Column: GridColumn };
}

/** Indexed by the world's cell numbers, like a tile layer. The border keeps the initial value. */
interface Cells extends ArrayLike<Item> {
  [cell: number]: Item;
  fill(item: Item, start?: number, end?: number): Cells;
  slice(start?: number, end?: number): Cells;
}

/** One cell's item, or all of them. */
type Patch = { readonly cell: number; readonly item: Item } | { readonly all: Cells };

class GridColumn extends CollectionColumn<{ cells: Cells }, Patch> {
  private readonly items = new ItemCodec(this.world, this.field.of as Field, this.path);
  private readonly initial = this.items.encode(this.field.of?.initial);

  /** Rows of values. */
  override plain(id: number): unknown {
    const { grid } = this.world;
    const { cells } = this.contentOf(id);
    return Array.from({ length: grid.height }, (_, y) =>
      Array.from({ length: grid.width }, (_, x) => this.items.decode(cells[grid.cellAt(x, y)])),
    );
  }

  override refit(oldStride: number): void {
    for (const collection of this.collections.values()) {
      const old = collection.content.cells;
      const cells = this.blank();
      const height = old.length / oldStride - 2;
      for (let y = 0; y < height; y++)
        for (let x = 0; x < oldStride - 2; x++) this.lay(cells, x, y, old[(y + 1) * oldStride + x + 1]);
      Object.assign(collection, { text: undefined, key: undefined }).content.cells = cells;
    }
  }

  protected empty(): { cells: Cells } {
    return { cells: this.blank() };
  }

  protected accept(value: unknown): { cells: Cells } {
    const source = collectionsByView.get(value as object);
    const rows = source?.column instanceof GridColumn ? source.column.rowsOf(value as Grid<unknown>) : value;
    if (!Array.isArray(rows) || !rows.every(Array.isArray))
      throw new GridotError(`${this.path} must be a grid, or rows of values`);
    const cells = this.blank();
    for (const [y, row] of rows.entries())
      for (const [x, item] of row.entries()) cells[this.cellOf({ x, y })] = this.items.encode(item);
    return { cells };
  }

  protected copy({ cells }: { cells: Cells }): { cells: Cells } {
    return { cells: cells.slice() };
  }

  protected areEqual(a: { cells: Cells }, b: { cells: Cells }): boolean {
    return areSameItems(a.cells, b.cells);
  }

  protected sizeOf({ cells }: { cells: Cells }): number {
    return cells.length;
  }

  protected apply(content: { cells: Cells }, patch: Patch): Patch {
    const { cells } = content;
    if ("all" in patch) {
      content.cells = patch.all.slice();
      this.journal.weight += cells.length;
      return { all: cells };
    }
    const item = cells[patch.cell];
    cells[patch.cell] = patch.item;
    return { cell: patch.cell, item };
  }

  protected viewOf(collection: Collection<{ cells: Cells }>): Grid<unknown> {
    const { content } = collection;
    const { items } = this;
    const { grid } = this.world;
    return Object.freeze({
      get: ({ x, y }: Point) => items.decode(content.cells[grid.cellAt(x, y)]),
      set: (point: Point, value: unknown) => {
        const cell = this.cellOf(point);
        const item = items.encode(value);
        if (content.cells[cell] !== item) this.change(collection, { cell, item });
      },
      fill: (value: unknown) => {
        const all = this.blank();
        const item = items.encode(value);
        for (let y = 0; y < grid.height; y++) all.fill(item, grid.cellAt(0, y), grid.cellAt(0, y) + grid.width);
        if (!areSameItems(all, content.cells)) this.change(collection, { all });
      },
    });
  }

  /** The row length including the border, followed by the run-length encoded cells. */
  protected toStored({ cells }: { cells: Cells }): unknown {
    const runs = pack(cells, (item) => this.items.toStored(item));
    return runs.length === 1 ? null : [this.world.grid.stride, ...runs];
  }

  /** The stored grid may come from a board of another size. */
  protected fromStored(stored: unknown, renumber: Renumber): { cells: Cells } {
    const [stride, ...runs] = this.items.listed(stored) as [number, ...unknown[]];
    if (!Number.isInteger(stride) || stride < 1) throw new GridotError(`${this.path} is malformed`);
    const cells = this.blank();
    eachRun(runs, (LIMITS.boardSide + 2) ** 2, (value, start, end) => {
      const item = this.items.fromStored(value, renumber);
      if (item === this.initial) return;
      for (let at = start; at < end; at++) this.lay(cells, (at % stride) - 1, Math.floor(at / stride) - 1, item);
    });
    return { cells };
  }

  private rowsOf(view: Grid<unknown>): unknown[][] {
    const { width, height } = this.world.grid;
    return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => view.get({ x, y })));
  }

  private blank(): Cells {
    const { length } = this.world.grid.first;
    const { type, choices = [] } = this.field.of as Field;
    const isSmall = type === "flag" || (type === "enum" && choices.length <= 256);
    const cells = type === "text" ? new Array(length) : isSmall ? new Uint8Array(length) : new Float64Array(length);
    return (cells as Cells).fill(this.initial);
  }

  /** Sets a cell, if the board has it. */
  private lay(cells: Cells, x: number, y: number, item: Item): void {
    const cell = this.world.grid.cellAt(x, y);
    if (cell !== 0) cells[cell] = item;
  }

  private cellOf({ x, y }: Point): number {
    const { grid } = this.world;
    const cell = Number.isInteger(x) && Number.isInteger(y) ? grid.cellAt(x, y) : 0;
    if (cell === 0) throw new GridotError(`(${x}, ${y}) is not a cell of the ${grid.width} × ${grid.height} board`);
    return cell;
  }
}
