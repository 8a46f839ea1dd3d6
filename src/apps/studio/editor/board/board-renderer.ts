import { Position, ROOT } from "../../../../ecs/builtin.ts";
import { LARGEST_SPRITE } from "../../../../scene/art/pixel-schema.ts";
import { Builder } from "../../../../scene/build.ts";
import { Mistakes } from "../../../../scene/mistakes.ts";
import type { Scene } from "../../../../scene/scene.ts";
import type { Template } from "../../../../scene/templates.ts";
import { SceneTree } from "../../../../tree/tree.ts";
import type { Bitmap } from "../../../../view/pixel/art/bitmap.ts";
import { SpriteCache } from "../../../../view/pixel/art/sprite-cache.ts";
import { drawStage, fittingCell, sizeOfRegion } from "../../../../view/pixel/board.ts";
import { NOWHERE, type Region, regionOf, Stage } from "../../../../view/pixel/stage.ts";
import type { Rows } from "../painting/drawing.ts";

/** New pixels for a part of a picture. */
interface Patch {
  readonly bitmap: Bitmap;
  readonly x: number;
  readonly y: number;
}

/** Draws rows as the player would. After the first time, it draws only the part that can look different. */
export class BoardRenderer {
  /** Its pixels, each way. */
  readonly cell: number;
  private last: { rows: Rows; outside: ReadonlySet<number> } | undefined;

  /** `scene` is of the rows' size. With `isLevel`, its own nodes and its layers' rows are drawn too. */
  constructor(
    readonly scene: Scene,
    private readonly isLevel = false,
  ) {
    this.cell = fittingCell(SpriteCache.of(scene).tile, Math.max(scene.width, scene.height));
  }

  /** The pixels of a part of the board, or of all. */
  sizeOf(region: Region = { left: 0, top: 0, right: this.scene.width, bottom: this.scene.height }): [number, number] {
    return sizeOfRegion(SpriteCache.of(this.scene), region, this.cell);
  }

  draw(rows: Rows): Patch | undefined {
    const { scene, cell } = this;
    const tree = this.lay(rows);
    const stage = new Stage(scene, tree, NOWHERE);
    const changed = this.changedCells(rows, stage);
    this.last = { rows, outside: stage.outside };
    if (changed.right <= changed.left) return undefined;
    // A wall changes its neighbours, and their sprites may overhang.
    const reach = 1 + Math.ceil(LARGEST_SPRITE / 2 / stage.spriteCache.tile);
    const part = this.grown(changed, reach);
    stage.lookAt(this.grown(part, reach));
    return {
      bitmap: drawStage(stage, cell, part),
      x: part.left * cell,
      y: this.sizeOf({ ...part, top: 0, bottom: part.top })[1],
    };
  }

  private lay(rows: Rows): SceneTree {
    const { scene } = this;
    const tree = new SceneTree(scene);
    const builder = new Builder(scene, tree, new Mistakes(scene.locate));
    const isOnBoard = ({ parts }: Template): boolean =>
      parts.some(
        ([part, { x = 0, y = 0 }]) => part === Position && tree.board.contains({ x: Number(x), y: Number(y) }),
      );
    // The layers' own rows are laid only as a level begins.
    tree.world.isBeginning = this.isLevel;
    tree.runner.edit(() => {
      builder.lay(rows);
      if (this.isLevel) for (const node of scene.nodes.filter(isOnBoard)) builder.make(node, ROOT);
    });
    return tree;
  }

  /** One wall can shut in, or open, the floor of a whole room. */
  private changedCells(rows: Rows, { tree, outside }: Stage): Region {
    const { last } = this;
    if (!last) return regionOf(tree);
    const { width, height } = tree.board;
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) {
        const at = tree.world.grid.cellAt(x, y);
        if (rows[y]?.[x] === last.rows[y]?.[x] && outside.has(at) === last.outside.has(at)) continue;
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
      }
    return { left, top, right, bottom };
  }

  private grown({ left, top, right, bottom }: Region, by: number): Region {
    return {
      left: Math.max(0, left - by),
      top: Math.max(0, top - by),
      right: Math.min(this.scene.width, right + by),
      bottom: Math.min(this.scene.height, bottom + by),
    };
  }
}
