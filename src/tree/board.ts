import { copyForScript } from "../base/copy.ts";
import type { Point } from "../base/direction.ts";
import { GridotError } from "../base/errors.ts";
import type { Component } from "../ecs/component.ts";
import type { Fields, Values } from "../ecs/fields.ts";
import type { Node } from "./nodes/node.ts";
import type { NodeClass } from "./nodes/script.ts";
import { countWork } from "./tick/running.ts";
import type { SceneTree } from "./tree.ts";

/** The grid of a game: its size, what is in a cell, and rows of text. A scene without a map has one of 0 × 0. */
export class Board {
  /** @internal */
  constructor(readonly tree: SceneTree) {
    Object.freeze(this);
  }

  get width(): number {
    return this.tree.world.grid.width;
  }

  get height(): number {
    return this.tree.world.grid.height;
  }

  /** The rows that the scene gives as its target. */
  get target(): string[] | undefined {
    return this.tree.blueprint.target?.slice();
  }

  contains({ x, y }: Point): boolean {
    return Number.isInteger(x) && Number.isInteger(y) && this.tree.world.grid.cellAt(x, y) !== 0;
  }

  /** Every cell, row by row. */
  cells(): Point[] {
    const { width, height } = this;
    countWork(width * height);
    return Array.from({ length: width * height }, (_, index) => ({ x: index % width, y: Math.floor(index / width) }));
  }

  /** The nodes in a cell, oldest first. */
  at({ x, y }: Point): Node[] {
    const { grid, nodeOf } = this.tree.world;
    return grid.occupants(grid.cellAt(x, y)).map(nodeOf);
  }

  /** The first node in a cell that has a component, or a script of a class or its subclasses. */
  find<T extends Node = Node>({ x, y }: Point, component: Component | NodeClass<T>): T | null {
    const { tree } = this;
    return tree.nodeOrNull(tree.finder.inCell(tree.world.grid.cellAt(x, y), component));
  }

  glyphAt({ x, y }: Point): string {
    return this.tree.blueprint.glyphAt(this.tree, this.tree.world.grid.cellAt(x, y));
  }

  /** The values that the legend gives to a component under `glyph`, if what the glyph stands for has it. */
  legendValues<F extends Fields>(glyph: string, { name }: Component<F>): Partial<Values<F>> | undefined {
    return copyForScript(this.tree.blueprint.glyphValues(glyph, name)) as Partial<Values<F>> | undefined;
  }

  /** The board in the legend's glyphs. */
  rows(): string[] {
    return Array.from({ length: this.height }, (_, y) =>
      Array.from({ length: this.width }, (_, x) => this.glyphAt({ x, y })).join(""),
    );
  }

  /** Each cell's glyph as a character code, at `y * width + x`. Pass the last result to have it filled again. */
  toArray(codes: Uint16Array = new Uint16Array(this.width * this.height)): Uint16Array {
    for (let y = 0; y < this.height; y++)
      for (let x = 0; x < this.width; x++) codes[y * this.width + x] = this.glyphAt({ x, y }).charCodeAt(0);
    return codes;
  }

  toString(): string {
    return this.rows().join("\n");
  }

  /** @internal */
  assertInside(cell: Point): void {
    if (!this.contains(cell))
      throw new GridotError(`(${cell.x}, ${cell.y}) is not a cell of the ${this.width} × ${this.height} board`);
  }
}
