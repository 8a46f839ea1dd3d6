import type { Point } from "../../base/direction.ts";
import type { CellColumn } from "../../ecs/cell-column.ts";
import type { TileKind } from "../../tree/tiles/tile-set.ts";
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

  private readonly kinds: readonly TileKind[];

  constructor({ world, tiles, blueprint }: SceneTree, program: Program) {
    const { grid } = world;
    const sheet = new Sheet(program, grid.width, grid.height, tiles.columns.length);
    const toSheet = new Int32Array(grid.first.length);
    this.sheet = sheet;
    this.kinds = blueprint.tileSet.kinds;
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
        if (column.data === data) this.take(cell, layer, kind);
      });
    }
  }

  /** Makes the sheet say what the world says. */
  load(): void {
    this.sheet.rewind();
    for (const [layer, { data }] of this.columns.entries())
      for (let cell = 0; cell < data.length; cell++) this.take(cell, layer, data[cell]);
  }

  /** Writes a slot's state to the world. */
  send(slot: number, state: number): void {
    const { sheet, kinds } = this;
    const kind = state >> MOVE_BITS;
    const column = this.columns[sheet.layerOf(slot)];
    column.write(this.toGrid[slot >> sheet.layerBits], kind > kinds.length ? kind - kinds.length : kind);
  }

  /** A tile that lies on a layer not its own gets a number that no rule knows, and only takes up room. */
  private take(cell: number, layer: number, kind: number): void {
    const { sheet, kinds } = this;
    const number = kind === 0 || kinds[kind - 1].layer === layer ? kind : kind + kinds.length;
    sheet.put((this.toSheet[cell] << sheet.layerBits) | layer, number << MOVE_BITS);
  }

  pointOf(cell: number): Point {
    return { x: this.sheet.xOf(cell), y: this.sheet.yOf(cell) };
  }
}
