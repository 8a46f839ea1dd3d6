import type { Point } from "../../base/direction.ts";
import { Look } from "../../ecs/builtin.ts";
import { type CoreWorld, coreOf, entityOf } from "../../tree/core.ts";
import type { Node } from "../../tree/nodes/node.ts";
import { defineSystem, type System } from "../../tree/tick/system.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { Controlled } from "../common/controlled.ts";
import { Terrain } from "../common/terrain.ts";
import { castShadows } from "./field-of-view.ts";

export const UNSEEN = 0;
export const REMEMBERED = 1;
export const VISIBLE = 2;

const DEFAULT_RADIUS = 8;
/** Floor things and walls lie at this layer or below. What stands higher may have moved since it was seen. */
const LASTING_LAYER = 1;

/** What the player sees now, and has seen before. */
export class Fog {
  /** @internal */
  readonly column: ReturnType<CoreWorld["cells"]>;
  private readonly world: CoreWorld;

  /** @internal */
  constructor(private readonly tree: SceneTree) {
    this.world = coreOf(tree).world;
    this.column = this.world.cells("fog", VISIBLE);
    Object.freeze(this);
  }

  isVisible({ x, y }: Point): boolean {
    return this.at(x, y) === VISIBLE;
  }

  /** Whether the cell is visible or remembered. */
  isSeen({ x, y }: Point): boolean {
    return this.at(x, y) !== UNSEEN;
  }

  /** Makes the player remember these cells, as a map would. */
  reveal(cells: readonly Point[]): void {
    this.tree.world.assertWritable(entityOf(this.tree.root));
    for (const { x, y } of cells) {
      const cell = this.world.grid.cellAt(x, y);
      if (cell !== 0 && this.column.data[cell] === UNSEEN) this.column.write(cell, REMEMBERED);
    }
  }

  /** @internal UNSEEN, REMEMBERED or VISIBLE. */
  at(x: number, y: number): number {
    return this.column.data[this.world.grid.cellAt(x, y)];
  }

  /** @internal Whether a view may show this entity. One that is not on the board is not in the fog. */
  shows(entity: number): boolean {
    const cell = this.world.grid.cellOf[entity];
    const sight = cell === 0 ? VISIBLE : this.column.data[cell];
    return sight === REMEMBERED ? this.world.store(Look).fields.layer.data[entity] <= LASTING_LAYER : sight === VISIBLE;
  }
}

const fogs = new WeakMap<SceneTree, Fog>();

/** A game's fog, if its scene has one. */
export function fogOf(tree: SceneTree): Fog | undefined {
  return fogs.get(tree);
}

/** A scene's `fog`. */
export interface FogOptions {
  readonly radius?: number;
  /** The nodes that see. The default is the active controlled ones. */
  readonly group?: string;
}

/** Works out what is in sight at the end of each tick. What no longer is stays remembered. */
export function fogSystem({ radius = DEFAULT_RADIUS, group }: FogOptions): System {
  function bind(tree: SceneTree): () => void {
    const { world } = coreOf(tree);
    const { grid } = world;
    const terrain = new Terrain(world);
    const fog = new Fog(tree);
    const { column } = fog;
    fogs.set(tree, fog);
    const isInSight = new Uint8Array(grid.first.length);
    const isOpaque = (cell: number): boolean => terrain.isWall(cell);
    const see = (cell: number): void => {
      isInSight[cell] = 1;
      column.write(cell, VISIBLE);
    };
    const watchers = (): readonly Node[] =>
      group === undefined
        ? tree.query(Controlled).filter((node) => node.get(Controlled).active)
        : tree.getNodesInGroup(group);

    return () => {
      for (const node of watchers()) castShadows(grid, grid.cellOf[entityOf(node)], radius, isOpaque, see);
      for (const cell of column.cellsOf(VISIBLE)) {
        if (isInSight[cell] === 0) column.write(cell, REMEMBERED);
        isInSight[cell] = 0;
      }
    };
  }
  return defineSystem("fog", bind, { phase: "end" });
}
