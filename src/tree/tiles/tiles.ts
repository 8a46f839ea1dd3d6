import { copyForScript } from "../../base/copy.ts";
import type { Point } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import type { CellColumn } from "../../ecs/cell-column.ts";
import type { SceneTree } from "../tree.ts";
import { pointsOf, TileLayer } from "./tile-layer.ts";
import type { TileKind, TileSet } from "./tile-set.ts";

/** The tiles of a game. A tile is not a node: it is only a kind, in one cell of one layer. */
export class Tiles {
  /** @internal The layers, from the bottom up. */
  readonly stack: readonly TileLayer[];
  /** @internal What each layer holds: the numbers of kinds. */
  readonly columns: readonly CellColumn[];
  private readonly set: TileSet;

  /** @internal */
  constructor(private readonly tree: SceneTree) {
    this.set = tree.blueprint.tileSet;
    const { kinds, layers } = this.set;
    const names = ["", ...kinds.map(({ name }) => name)];
    this.columns = layers.map(({ name }) => tree.world.cells(`layer:${name}`, kinds.length, names));
    this.stack = layers.map(({ name }, index) => new TileLayer(tree, name, this.columns[index]));
    if (kinds.some(({ solid }) => solid)) this.trackSolid();
    Object.freeze(this);
  }

  /** From the bottom up. */
  get layers(): TileLayer[] {
    return this.stack.slice();
  }

  layer(name: string): TileLayer {
    const layer = this.stack.find((each) => each.name === name);
    if (layer) return layer;
    const names = this.stack.map((each) => each.name);
    throw new GridotError(`unknown layer of tiles ${quote(String(name))}; ${suggest(String(name), names)}`);
  }

  /** The kinds of tile in a cell, from the bottom up. */
  at({ x, y }: Point): string[] {
    return this.kindsAt(this.tree.world.grid.cellAt(x, y)).map(({ name }) => name);
  }

  /** Whether any layer has this kind of tile in the cell. */
  has({ x, y }: Point, kind: string): boolean {
    const { number } = this.set.kindNamed(kind);
    const cell = this.tree.world.grid.cellAt(x, y);
    return this.columns.some(({ data }) => data[cell] === number);
  }

  /** Puts a tile in its kind's own layer, in place of what was there. */
  place(cell: Point, kind: string): void {
    this.stack[this.set.kindNamed(kind).layer].setCell(cell, kind);
  }

  /** Takes this kind of tile out of the cell, if it is there. */
  remove(cell: Point, kind: string): void {
    const { name } = this.set.kindNamed(kind);
    for (const layer of this.stack) if (layer.getCell(cell) === name) layer.eraseCell(cell);
  }

  /** Whether a solid tile lies in the cell. */
  isSolid({ x, y }: Point): boolean {
    const { grid } = this.tree.world;
    return grid.solid[grid.cellAt(x, y)] !== 0;
  }

  /** How many tiles of this kind there are. */
  count(kind: string): number {
    const { number } = this.set.kindNamed(kind);
    return this.columns.reduce((sum, column) => sum + column.count(number), 0);
  }

  /** The cells with this kind of tile, row by row. */
  cellsOf(kind: string): Point[] {
    return pointsOf(this.tree, this.columns, kind);
  }

  /** The `data` that the scene gives to a kind of tile. */
  dataOf(kind: string): Readonly<Record<string, unknown>> {
    return copyForScript(this.set.kindNamed(kind).data);
  }

  /** @internal From the bottom up. */
  kindsAt(cell: number): TileKind[] {
    const kinds: TileKind[] = [];
    for (const { data } of this.columns) if (data[cell] !== 0) kinds.push(this.set.kinds[data[cell] - 1]);
    return kinds;
  }

  /** @internal Lays the `rows` that the scene gives to its layers. */
  layRows(): void {
    const { grid } = this.tree.world;
    for (const [index, { rows }] of this.set.layers.entries())
      for (const [y, row] of rows.entries())
        for (let x = 0; x < row.length; x++) if (row[x] !== 0) this.stack[index].lay(grid.cellAt(x, y), row[x]);
  }

  /** @internal Gives the cells beyond a width and height their layers' `fill`. */
  fillBeyond(width: number, height: number): void {
    const { grid } = this.tree.world;
    for (const [index, { fill }] of this.set.layers.entries())
      for (let y = 0; fill !== 0 && y < grid.height; y++)
        for (let x = y < height ? width : 0; x < grid.width; x++) this.stack[index].lay(grid.cellAt(x, y), fill);
  }

  private trackSolid(): void {
    const { world } = this.tree;
    const { grid } = world;
    const isSolid = Uint8Array.from([0, ...this.set.kinds.map(({ solid }) => +solid)]);
    const countAll = (): void => {
      for (const { data } of this.columns)
        for (let cell = 0; cell < data.length; cell++) if (isSolid[data[cell]] !== 0) grid.solid[cell]++;
    };
    // A copy of a game has its tiles already.
    countAll();
    world.onResize(countAll);
    for (const column of this.columns)
      column.listen((cell, kind, old) => {
        if (isSolid[kind] !== isSolid[old]) grid.addSolid(cell, isSolid[kind] - isSolid[old]);
      });
  }
}
