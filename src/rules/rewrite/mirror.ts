import type { Point } from "../../base/direction.ts";
import type { CellColumn } from "../../ecs/cell-column.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { MOVE_BITS } from "./compile/facts.ts";
import type { Program } from "./compile/program.ts";
import { Sheet } from "./run/sheet.ts";

/** Keeps a sheet and the world's tile layers alike. The world is the truth: the sheet follows scripts and undo. */
export class Mirror {
  readonly sheet: Sheet;
  private readonly columns: readonly CellColumn[];
  /** The number of each cell of the sheet in the world's grid, and the other way round. */
  private readonly toGrid: Int32Array;
  private readonly toSheet: Int32Array;

  constructor({ world, tiles }: SceneTree, program: Program) {
    const { grid } = world;
    const sheet = new Sheet(program, grid.width, grid.height, tiles.columns.length);
    const toSheet = new Int32Array(grid.first.length);
    this.sheet = sheet;
    this.columns = tiles.columns;
    this.toSheet = toSheet;
    this.toGrid = new Int32Array(32 * sheet.words);
    for (let y = 0; y < grid.height; y++)
      for (let x = 0; x < grid.width; x++) {
        toSheet[grid.cellAt(x, y)] = sheet.cellAt(x, y);
        this.toGrid[sheet.cellAt(x, y)] = grid.cellAt(x, y);
      }
    this.load();
    for (const [layer, column] of this.columns.entries()) {
      // A board that gets another size has new data, and a new mirror.
      const { data } = column;
      column.listen((cell, kind) => {
        if (column.data === data) sheet.put((toSheet[cell] << sheet.layerBits) | layer, kind << MOVE_BITS);
      });
    }
  }

  /** Makes the sheet say what the world says. */
  load(): void {
    const { sheet, toSheet } = this;
    sheet.rewind();
    for (const [layer, { data }] of this.columns.entries())
      for (let cell = 0; cell < data.length; cell++)
        sheet.put((toSheet[cell] << sheet.layerBits) | layer, data[cell] << MOVE_BITS);
  }

  /** Writes a slot's state to the world. */
  send(slot: number, state: number): void {
    const { sheet } = this;
    this.columns[sheet.layerOf(slot)].write(this.toGrid[slot >> sheet.layerBits], state >> MOVE_BITS);
  }

  pointOf(cell: number): Point {
    return { x: this.sheet.xOf(cell), y: this.sheet.yOf(cell) };
  }
}
