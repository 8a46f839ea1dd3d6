import type { Point } from "../../base/direction.ts";
import type { CellColumn } from "../../ecs/cell-column.ts";
import type { TileKind } from "../../tree/tiles/tile-set.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { MOVE_BITS } from "./compile/facts.ts";
import type { Program } from "./compile/program.ts";
import { Bitboard } from "./run/bitboard.ts";

/** Keeps a bitboard in sync with the world's tile layers, also when scripts or undo change them. */
export class BitboardSync {
  readonly bitboard: Bitboard;
  private readonly columns: readonly CellColumn[];
  /** The number of each cell of the bitboard in the world's grid, and the other way round. */
  private readonly toGrid: Int32Array;
  private readonly toBitboard: Int32Array;

  private readonly kinds: readonly TileKind[];

  constructor({ world, tiles, blueprint }: SceneTree, program: Program) {
    const { grid } = world;
    const bitboard = new Bitboard(program, grid.width, grid.height, tiles.columns.length);
    const toBitboard = new Int32Array(grid.first.length);
    this.bitboard = bitboard;
    this.kinds = blueprint.tileSet.kinds;
    this.columns = tiles.columns;
    this.toBitboard = toBitboard;
    this.toGrid = new Int32Array(32 * bitboard.words);
    for (let y = 0; y < grid.height; y++)
      for (let x = 0; x < grid.width; x++) {
        toBitboard[grid.cellAt(x, y)] = bitboard.cellAt(x, y);
        this.toGrid[bitboard.cellAt(x, y)] = grid.cellAt(x, y);
      }
    this.load();
    for (const [layer, column] of this.columns.entries()) {
      // After the board is resized, the column has new data and this object has been replaced.
      const { data } = column;
      column.listen((cell, kind) => {
        if (column.data === data) this.readFromWorld(cell, layer, kind);
      });
    }
  }

  /** Copies the world's tiles to the bitboard. */
  load(): void {
    this.bitboard.rewind();
    for (const [layer, { data }] of this.columns.entries())
      for (let cell = 0; cell < data.length; cell++) this.readFromWorld(cell, layer, data[cell]);
  }

  /** Writes a slot's state to the world. */
  writeToWorld(slot: number, state: number): void {
    this.columnOf(slot).write(this.cellOf(slot), this.kindOf(state));
  }

  columnOf(slot: number): CellColumn {
    return this.columns[this.bitboard.layerOf(slot)];
  }

  /** A slot's cell in the world's grid. */
  cellOf(slot: number): number {
    return this.toGrid[slot >> this.bitboard.layerBits];
  }

  /** The number that a layer holds for a state. */
  kindOf(state: number): number {
    const kind = state >> MOVE_BITS;
    return kind > this.kinds.length ? kind - this.kinds.length : kind;
  }

  /** A tile that lies on a layer not its own gets a number that no rule knows, and only takes up room. */
  private readFromWorld(cell: number, layer: number, kind: number): void {
    const { bitboard, kinds } = this;
    const number = kind === 0 || kinds[kind - 1].layer === layer ? kind : kind + kinds.length;
    bitboard.put((this.toBitboard[cell] << bitboard.layerBits) | layer, number << MOVE_BITS);
  }

  /** The bitboard's number for a cell of the world's grid. */
  bitboardCell(cell: number): number {
    return this.toBitboard[cell];
  }

  pointOf(cell: number): Point {
    return { x: this.bitboard.xOf(cell), y: this.bitboard.yOf(cell) };
  }
}
