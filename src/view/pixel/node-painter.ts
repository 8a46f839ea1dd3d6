import { DIRECTIONS, type Direction, type Point } from "../../base/direction.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Appearance } from "../../scene/schema.ts";
import { propertyColumn } from "../../tree/nodes/property.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { arenaOf } from "../arena.ts";
import type { Sprite } from "../sprites.ts";
import type { Animator } from "../timeline/animator.ts";
import type { Bitmap } from "./art/bitmap.ts";
import { followsFields, frameAt, joinOf, SpriteCache } from "./art/sprite-cache.ts";
import { neighboursOf } from "./art/walls.ts";
import { captionOf, figuresOf, gaugeOf, meterOf } from "./figures.ts";
import { coloured, type Stamp } from "./stamp.ts";

/** A node with its bitmaps. */
interface DrawnNode {
  /** Its node's. An entity's id may change between ticks. */
  readonly serial: number;
  readonly sprite: Sprite;
  readonly frames: readonly Bitmap[];
}

/** Saves looking up the bitmaps of each wall and dot in each tick. */
function looksTheSame(before: Sprite, { appearance, layer, glyph }: Sprite): boolean {
  const isSame = before.appearance === appearance && before.layer === layer && before.glyph === glyph;
  return isSame && !appearance.facing && !followsFields(appearance);
}

function headingOf(tree: SceneTree, id: number): Direction | undefined {
  const told = (propertyColumn(tree, id, "mover.direction") ?? propertyColumn(tree, id, "direction"))?.plain(id);
  return DIRECTIONS.find((direction) => direction === told);
}

/** Draws the nodes of a stage. */
export class NodePainter {
  private readonly spriteCache: SpriteCache;
  /** From the bottom up, by serial. */
  private drawnNodes = new Map<number, DrawnNode>();
  /** By serial: bars, and in an arena names. `y` is that of their top, in cells from the top of the node's cell. */
  private readonly captions = new Map<number, { bitmap: Bitmap; y: number }>();
  private joins = new Set<number | undefined>();
  private zoom = 1;

  constructor(
    readonly scene: Scene,
    readonly tree: SceneTree,
    private readonly animator: Animator,
  ) {
    this.spriteCache = SpriteCache.of(scene);
  }

  /** Takes `sprites` for all that shows now. */
  update(sprites: readonly Sprite[], zoom: number): void {
    const { tree } = this;
    const { world } = tree;
    const keys = sprites.map((sprite) => this.joinKey(sprite));
    const joins = new Set(keys);
    const canReuse = zoom === this.zoom && joins.size === this.joins.size && keys.every((key) => this.joins.has(key));
    [this.joins, this.zoom] = [joins, zoom];
    const drawnNodes = sprites.map((sprite, index): DrawnNode => {
      const serial = world.serialOf(sprite.id);
      const old = this.drawnNodes.get(serial);
      if (canReuse && old && looksTheSame(old.sprite, sprite)) return { serial, sprite, frames: old.frames };
      const key = keys[index];
      const neighbours = key && neighboursOf((dx, dy) => joins.has(key + 2 * (dx + dy * world.grid.stride)));
      return { serial, sprite, frames: this.framesOf(sprite, sprite.appearance, neighbours) };
    });
    this.drawnNodes = new Map(
      drawnNodes.sort((a, b) => a.sprite.layer - b.sprite.layer).map((actor) => [actor.serial, actor]),
    );
    this.updateCaptions();
  }

  /** Stamps each node from the bottom up, after a call to `reach` with its layer. Returns whether frames are playing. */
  draw(stamp: Stamp, reach: (layer: number) => void): boolean {
    const raised: DrawnNode[] = [];
    let isAlive = false;
    for (const actor of this.drawnNodes.values()) {
      reach(actor.sprite.layer);
      if (this.animator.isRaised(actor.serial)) raised.push(actor);
      else isAlive = this.drawActor(actor, stamp) || isAlive;
    }
    for (const actor of raised) this.drawActor(actor, stamp);
    return isAlive;
  }

  /** Stamps once more the label and the badge of the top node in each of these cells, where a mark has covered them. */
  drawWriting(stamp: Stamp, cells: readonly Point[]): void {
    if (cells.length === 0) return;
    const { grid } = this.tree.world;
    const marked = new Set(cells.map(({ x, y }) => grid.cellAt(x, y)));
    const tops = new Map<number, DrawnNode>();
    for (const actor of this.drawnNodes.values()) {
      const cell = grid.cellAt(actor.sprite.x, actor.sprite.y);
      if (marked.has(cell)) tops.set(cell, actor);
    }
    for (const actor of tops.values()) this.drawActor(actor, stamp, true);
  }

  /** Bars lie over all nodes, so that a neighbour never hides one. */
  drawCaptions(stamp: Stamp): void {
    const { animator, spriteCache } = this;
    for (const [serial, { bitmap, y: below }] of this.captions) {
      const place = animator.placeOf(serial) ?? this.drawnNodes.get(serial)?.sprite;
      if (place) stamp(bitmap, spriteCache.leftOf(bitmap, {}, place.x), (place.y + below) * spriteCache.tileHeight, 1);
    }
  }

  private drawActor(actor: DrawnNode, stamp: Stamp, isWritingAlone = false): boolean {
    const { animator, spriteCache } = this;
    const { serial, sprite, frames } = actor;
    const { appearance } = sprite;
    const travelling = animator.placeOf(serial);
    const runs = frames.length > 1 && (appearance.animate !== "moving" || travelling !== undefined);
    const frame = this.playedFrame(actor) ?? frames[runs ? frameAt(appearance, frames.length, animator.time) : 0];
    const pose = animator.poseOf(serial);
    const { x, y } = travelling ?? sprite;
    const left = spriteCache.leftOf(frame, appearance, x + (pose?.x ?? 0));
    const top = spriteCache.topOf(frame, appearance, y + (pose?.y ?? 0));
    const bitmap = isWritingAlone ? spriteCache.writingOn(frame) : frame;
    if (bitmap) stamp(pose ? coloured(bitmap, pose) : bitmap, left, top, pose?.opacity ?? 1, pose);
    return runs;
  }

  private updateCaptions(): void {
    const { spriteCache, tree, captions, zoom } = this;
    const isArena = arenaOf(this) !== undefined;
    captions.clear();
    for (const figure of figuresOf(this)) {
      const serial = tree.world.serialOf(figure.id);
      if (isArena) captions.set(serial, { bitmap: captionOf(figure, spriteCache, zoom), y: 1 });
      else if (figure.gauges[0]?.share < 1)
        captions.set(serial, { bitmap: meterOf(figure.gauges[0], spriteCache), y: 0 });
    }
    for (const { serial, sprite } of this.drawnNodes.values()) {
      const { bar } = sprite.appearance;
      const gauge = bar && gaugeOf(tree, sprite.id, "", bar);
      if (!gauge || (bar.hideFull && gauge.share === 1)) continue;
      const bitmap = meterOf(gauge, spriteCache);
      captions.set(serial, { bitmap, y: bar.at === "bottom" ? 1 - bitmap.height / spriteCache.tileHeight : 0 });
    }
  }

  private framesOf({ id, glyph }: Sprite, appearance: Appearance, neighbours?: number): readonly Bitmap[] {
    const { tree, zoom } = this;
    const facing = headingOf(tree, id) ?? this.animator.facingOf(tree.world.serialOf(id));
    return this.spriteCache.frames(tree, { id, glyph, appearance, facing, neighbours, zoom });
  }

  /** The frame of an effect that a node is playing in place of its own. */
  private playedFrame({ serial, sprite }: DrawnNode): Bitmap | undefined {
    const played = this.animator.framesOf(serial);
    if (!played) return undefined;
    const frames = this.framesOf(sprite, played.appearance);
    return frames[Math.floor(played.share * frames.length)];
  }

  /** A number for a cell and the way in which a sprite there joins its neighbours. */
  private joinKey(sprite: Sprite): number | undefined {
    const join = joinOf(this.tree, sprite);
    return join && 2 * this.tree.world.grid.cellAt(sprite.x, sprite.y) + (join === "block" ? 1 : 0);
  }
}
