import { ascending } from "../../base/arrays.ts";
import type { Point } from "../../base/direction.ts";
import { ROOT } from "../../ecs/builtin.ts";
import type { CellColumn } from "../../ecs/cell-column.ts";
import { countWork } from "../tick/running.ts";
import type { SceneTree } from "../tree.ts";

/** One layer of tiles, like Godot's TileMapLayer: each cell holds one kind of tile, or none. */
export class TileLayer {
  /** @internal */
  constructor(
    private readonly tree: SceneTree,
    readonly name: string,
    private readonly column: CellColumn,
  ) {
    Object.freeze(this);
  }

  /** The kind of tile in a cell. It is null in an empty cell, and off the board. */
  getCell({ x, y }: Point): string | null {
    const { blueprint, world } = this.tree;
    const number = this.column.data[world.grid.cellAt(x, y)];
    return number === 0 ? null : blueprint.tileSet.kinds[number - 1].name;
  }

  /** Puts a tile in a cell, in place of what this layer had there. Null empties the cell. */
  setCell(cell: Point, kind: string | null): void {
    const number = this.numberToWrite(kind);
    this.tree.board.assertInside(cell);
    this.lay(this.tree.world.grid.cellAt(cell.x, cell.y), number);
  }

  eraseCell(cell: Point): void {
    this.setCell(cell, null);
  }

  /** Puts a tile in every cell. */
  fill(kind: string | null): void {
    const number = this.numberToWrite(kind);
    const { grid } = this.tree.world;
    for (let y = 0; y < grid.height; y++) for (let x = 0; x < grid.width; x++) this.lay(grid.cellAt(x, y), number);
  }

  clear(): void {
    this.fill(null);
  }

  /** The cells that hold a tile of this kind, or of any, row by row. */
  getUsedCells(kind?: string): Point[] {
    return pointsOf(this.tree, [this.column], kind);
  }

  /** @internal */
  lay(cell: number, number: number): void {
    // The start is never undone, so a large map need not fill the journal.
    if (!this.tree.world.isSettingUp) this.column.write(cell, number);
    else if (this.column.data[cell] !== number) this.column.put(cell, number);
  }

  private numberToWrite(kind: string | null): number {
    this.tree.world.assertWritable(ROOT);
    return kind === null ? 0 : this.tree.blueprint.tileSet.kindNamed(kind).number;
  }
}

/** @internal The cells in which one of `columns` has a tile of this kind, or of any, row by row. */
export function pointsOf({ blueprint, world }: SceneTree, columns: readonly CellColumn[], kind?: string): Point[] {
  const { tileSet } = blueprint;
  const kinds = kind === undefined ? tileSet.kinds : [tileSet.kindNamed(kind)];
  const cells = columns.flatMap((column) => kinds.flatMap(({ number }) => column.cellsOf(number))).sort(ascending);
  countWork(cells.length);
  return cells
    .filter((cell, index) => cell !== cells[index - 1])
    .map((cell) => ({ x: world.grid.xOf(cell), y: world.grid.yOf(cell) }));
}
