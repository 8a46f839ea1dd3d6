import type { SceneTree } from "../../tree/tree.ts";
import type { Region } from "../camera.ts";
import type { Layer, Patch } from "../layers.ts";
import type { Animator } from "../timeline/animator.ts";
import type { Bitmap } from "./art/bitmap.ts";
import { colourFor, multiply } from "./art/colours.ts";
import { frameAt, joinOf, type SpriteCache } from "./art/sprite-cache.ts";
import { neighboursOf } from "./art/walls.ts";
import type { Stamp } from "./stamp.ts";

/** What has been drawn for a patch. */
interface Drawn {
  readonly join: ReturnType<typeof joinOf>;
  /** By neighbours. */
  readonly frames: (readonly Bitmap[])[];
}

/** Draws a layer straight from the world, at a cost that follows the cells in view and not the size of the board. */
export class LayerPainter {
  private readonly drawn = new Map<Patch, Drawn>();
  /** How many cells away a picture may lie that still reaches into view. */
  private readonly reach: number;

  constructor(
    readonly layer: Layer,
    private readonly spriteCache: SpriteCache,
    private readonly tree: SceneTree,
    private readonly animator: Animator,
    private readonly zoom: number,
  ) {
    const farthest = (offset: readonly number[] = []): number => Math.max(0, ...offset.map(Math.abs));
    const side = Math.min(spriteCache.tile, spriteCache.tileHeight);
    let overhang = 0;
    for (const patch of layer.patches) {
      const { offset } = patch.appearance;
      for (const { width, height, density } of offset ? this.framesOf(patch, 0) : [])
        overhang = Math.max(overhang, Math.max(width, height) / density - side + farthest(offset));
    }
    this.reach = Math.ceil((overhang + farthest(layer.offset)) / side);
  }

  /** Returns whether the picture will change by itself. */
  draw(region: Region, isSeen: (x: number, y: number) => boolean, stamp: Stamp): boolean {
    const { layer, spriteCache, animator, reach } = this;
    const { opacity = 1, offset = [0, 0], order = "right-down" } = layer;
    const { width, height } = this.tree.board;
    const [left, right] = [Math.max(0, region.left - reach), Math.min(width, region.right + reach)];
    const [top, bottom] = [Math.max(0, region.top - reach), Math.min(height, region.bottom + reach)];
    const [goesLeft, goesUp] = [order.startsWith("left"), order.endsWith("up")];
    let isAlive = false;
    for (let row = top; row < bottom; row++)
      for (let column = left; column < right; column++) {
        const x = goesLeft ? left + right - 1 - column : column;
        const y = goesUp ? top + bottom - 1 - row : row;
        const patch = layer.at(x, y);
        if (!patch || !isSeen(x, y)) continue;
        const { appearance } = patch;
        const frames = this.framesAt(patch, x, y);
        const bitmap = frames[frameAt(appearance, frames.length, animator.time)];
        const sliding = appearance.slide === false ? undefined : animator.tilePlaceOf(layer.index, x, y);
        stamp(
          bitmap,
          spriteCache.leftOf(bitmap, appearance, sliding?.x ?? x) + offset[0],
          spriteCache.topOf(bitmap, appearance, sliding?.y ?? y) + offset[1],
          opacity,
        );
        isAlive ||= frames.length > 1;
      }
    return isAlive;
  }

  private framesAt(patch: Patch, x: number, y: number): readonly Bitmap[] {
    const { join } = this.drawnOf(patch);
    if (!join) return this.framesOf(patch, 0);
    const joins = (dx: number, dy: number): boolean => {
      const other = this.layer.at(x + dx, y + dy);
      return other !== undefined && this.drawnOf(other).join === join;
    };
    return this.framesOf(patch, neighboursOf(joins));
  }

  private drawnOf(patch: Patch): Drawn {
    let drawn = this.drawn.get(patch);
    if (!drawn) {
      drawn = { join: joinOf(this.tree, { ...patch, id: 0 }), frames: [] };
      this.drawn.set(patch, drawn);
    }
    return drawn;
  }

  private framesOf(patch: Patch, neighbours: number): readonly Bitmap[] {
    const { frames } = this.drawnOf(patch);
    const { tint } = this.layer;
    frames[neighbours] ??= this.spriteCache
      .frames(this.tree, { ...patch, id: 0, neighbours, zoom: this.zoom })
      .map((bitmap) => (tint ? bitmap.recoloured((colour) => multiply(colour, colourFor(tint))) : bitmap));
    return frames[neighbours];
  }
}
