import type { Point } from "../../base/direction.ts";
import { uses } from "../../base/uses.ts";
import { Look } from "../../ecs/builtin.ts";
import { Goal } from "../../rules/push/pushable.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { Emitted } from "../../tree/signals/signals.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { focusOf, playerOf, type Region } from "../camera.ts";
import { layersOf } from "../layers.ts";
import { nodesAt, type Sprite } from "../sprites.ts";
import { Artist, followsFields, frameAt, hasArt, joinOf } from "./art/artist.ts";
import type { Bitmap } from "./art/bitmap.ts";
import { plainCursor } from "./art/plain.ts";
import { neighboursOf } from "./art/walls.ts";
import { figuresOf, gaugeBitmap } from "./figures.ts";
import { LayerPainter } from "./layer-painter.ts";
import { outsideCells } from "./outside.ts";
import { distance, type Gait, nextGait, placeOn } from "./slide.ts";

/** Drawn where the scene's `target` wants a stone: above floor tiles, and below the stones. */
const MARK_LOOK = "target-mark";
const MARK_LAYER = 0.5;

/** Drawn over the cell under the pointer, if the scene has it. */
const CURSOR_LOOK = "cursor";

export type { Region };

export const NOWHERE: Region = { left: 0, top: 0, right: 0, bottom: 0 };

export const regionOf = ({ board }: SceneTree): Region => ({
  left: 0,
  top: 0,
  right: board.width,
  bottom: board.height,
});

/** Puts a bitmap's corner at a place, in the art's pixels. The place need not be whole. */
export type Stamp = (bitmap: Bitmap, x: number, y: number, opacity: number) => void;

interface Actor {
  readonly sprite: Sprite;
  readonly frames: readonly Bitmap[];
  readonly gait: Gait;
  /** When the picture of a node that is gone goes too. */
  readonly until?: number;
}

/** Frames that a look plays once, on a signal. */
interface Act {
  readonly frames: readonly Bitmap[];
  readonly duration: number;
  start?: number;
}

/** Saves looking up the bitmaps of each wall and dot in each tick. */
function looksTheSame(before: Sprite, { appearance, layer, glyph }: Sprite): boolean {
  return (
    before.appearance === appearance && before.layer === layer && before.glyph === glyph && !followsFields(appearance)
  );
}

/** A tree as a moving picture, for a canvas and a GIF alike. It only reads the tree, and is told the time in ms. */
export class Stage {
  readonly artist: Artist;
  /** The cell under the pointer. */
  marked: Point | undefined;
  private region: Region;
  private readonly layers: readonly LayerPainter[];
  private cursor: Bitmap | undefined;
  private actors = new Map<number, Actor>();
  private joins = new Set<number | undefined>();
  /** The first of a node's bars, while it is not full. */
  private meters = new Map<number, Bitmap>();
  private readonly trails = new Map<number, Point[]>();
  private readonly acts = new Map<number, Act>();
  private readonly floor: Bitmap | undefined;
  /** The cells without a floor, and the board that they were found on. */
  private beyond: { board: Int32Array; cells: ReadonlySet<number> } | undefined;

  constructor(
    readonly scene: Scene,
    readonly tree: SceneTree,
    region: Region = regionOf(tree),
  ) {
    this.artist = Artist.of(scene);
    this.floor = this.artist.floor(tree);
    this.layers = uses("tiles", "scenery")
      ? layersOf(scene, tree).map((layer) => new LayerPainter(layer, this.artist, tree))
      : [];
    this.region = region;
    this.cut();
  }

  /** The cells without a floor. */
  get outside(): ReadonlySet<number> {
    const board = this.tree.world.grid.first;
    if (this.beyond?.board !== board) this.beyond = { board, cells: this.floor ? outsideCells(this.tree) : new Set() };
    return this.beyond.cells;
  }

  /** Takes note of a signal, while its tick runs. */
  hear({ signal, source: { id } }: Emitted): void {
    const actor = this.actors.get(id);
    if (!actor) return;
    const { grid } = this.tree.world;
    if (signal === "moved")
      this.trails.set(id, [...(this.trails.get(id) ?? []), { x: grid.x.data[id], y: grid.y.data[id] }]);
    const { on = {}, tint, color, colorBy, facing, flip, offset } = actor.sprite.appearance;
    if (Object.hasOwn(on, signal))
      this.perform(id, { frames: on[signal].frames, tint, color, colorBy, facing, flip, offset }, on[signal].seconds);
  }

  /** Shows a look's frames once, in place of a node's own. */
  perform(id: number, appearance: Appearance, seconds: number): void {
    const actor = this.actors.get(id);
    if (!actor) return;
    const frames = this.artist.frames(this.tree, { ...actor.sprite, appearance, facing: actor.gait.facing });
    this.acts.set(id, { frames, duration: seconds * 1000 });
  }

  /** Catches up with the tree. What has moved starts to slide at `time`. */
  update(time: number): void {
    const before = this.actors;
    const sprites = this.visibleSprites();
    const { scene, tree } = this;
    const keys = sprites.map((sprite) => this.joinKey(sprite));
    const joins = new Set(keys);
    const hasSameWalls = joins.size === this.joins.size && keys.every((key) => this.joins.has(key));
    const actors = sprites.map((sprite, index): Actor => {
      const old = before.get(sprite.id);
      const gait = nextGait(scene, tree, sprite, old, this.trails.get(sprite.id), time);
      if (hasSameWalls && old?.gait === gait && old.until === undefined && looksTheSame(old.sprite, sprite)) return old;
      const key = keys[index];
      const neighbours = key && neighboursOf((dx, dy) => joins.has(key + 2 * (dx + dy * tree.world.grid.stride)));
      return { sprite, gait, frames: this.artist.frames(tree, { ...sprite, facing: gait.facing, neighbours }) };
    });
    this.joins = joins;
    const hurt = figuresOf(this).filter(({ gauges }) => gauges[0]?.share < 1);
    this.meters = new Map(hurt.map(({ id, gauges }) => [id, gaugeBitmap(gauges[0], this.artist.tile - 2, 2)]));
    const present = new Set(sprites.map(({ id }) => id));
    for (const [id, actor] of before) {
      if (present.has(id)) continue;
      const until = actor.until ?? this.leavingTime(actor, actors, time);
      if (until > time) actors.push({ ...actor, until });
    }
    this.actors = new Map(
      actors.sort((a, b) => a.sprite.layer - b.sprite.layer).map((actor) => [actor.sprite.id, actor]),
    );
    this.trails.clear();
  }

  /** Catches up with the tree at once, with nothing sliding. */
  cut(): void {
    this.actors.clear();
    this.acts.clear();
    this.update(0);
  }

  /** Keeps to a part of a large board. */
  lookAt(region: Region, time: number): void {
    const { left, top, right, bottom } = this.region;
    if (region.left === left && region.top === top && region.right === right && region.bottom === bottom) return;
    this.region = region;
    this.update(time);
  }

  /** Where the picture of the player is. */
  focus(time: number): Point | undefined {
    const actor = this.scene.data.camera?.follows ? undefined : this.actors.get(playerOf(this.tree) ?? 0);
    return actor ? (placeOn(actor.gait.slide, time) ?? actor.sprite) : focusOf(this.scene, this.tree);
  }

  /** Stamps the picture from the bottom up. Returns whether it will change by itself as time passes. */
  draw(time: number, stamp: Stamp): boolean {
    const { artist, floor, outside, tree, layers, marked } = this;
    const put = (bitmap: Bitmap, x: number, y: number, look: Appearance = {}): void =>
      stamp(bitmap, artist.leftOf(bitmap, look, x), artist.topOf(bitmap, look, y), 1);
    const isSeen = (_x: number, _y: number): boolean => true;
    if (floor) this.eachCell((x, y) => isSeen(x, y) && !outside.has(tree.world.grid.cellAt(x, y)) && put(floor, x, y));
    let isAlive = false;
    let layersDrawn = 0;
    const drawLayersUpTo = (z: number): void => {
      for (; layers[layersDrawn]?.layer.z <= z; layersDrawn++)
        isAlive = layers[layersDrawn].draw(this.region, time, isSeen, stamp) || isAlive;
    };
    for (const [id, { sprite, frames, gait, until = Infinity }] of this.actors) {
      if (time >= until) continue;
      drawLayersUpTo(sprite.layer);
      const sliding = placeOn(gait.slide, time);
      const { appearance } = sprite;
      const runs = frames.length > 1 && (appearance.animate !== "moving" || sliding !== undefined);
      const acted = this.actFrame(id, time);
      const { x, y } = sliding ?? sprite;
      put(acted ?? frames[runs ? frameAt(appearance, frames.length, time) : 0], x, y, appearance);
      const meter = this.meters.get(id);
      if (meter) put(meter, x, y - 0.5);
      isAlive ||= runs || Boolean(sliding ?? acted) || until < Infinity;
    }
    drawLayersUpTo(Infinity);
    if (marked) put(this.cursorPicture(), marked.x, marked.y);
    return isAlive;
  }

  private cursorPicture(): Bitmap {
    const { artist } = this;
    const appearance = this.scene.looks.named(CURSOR_LOOK);
    this.cursor ??= hasArt(appearance)
      ? artist.frames(this.tree, { id: 0, glyph: "", appearance })[0]
      : plainCursor(artist.tile, artist.tileHeight);
    return this.cursor;
  }

  private actFrame(id: number, time: number): Bitmap | undefined {
    const act = this.acts.get(id);
    if (!act) return undefined;
    act.start ??= time;
    return act.frames[Math.floor(((time - act.start) / act.duration) * act.frames.length)];
  }

  private eachCell(visit: (x: number, y: number) => void): void {
    const { left, top, right, bottom } = this.region;
    const { width, height } = this.tree.board;
    for (let y = top; y < Math.min(bottom, height); y++)
      for (let x = left; x < Math.min(right, width); x++) visit(x, y);
  }

  private visibleSprites(): Sprite[] {
    const { scene, tree } = this;
    const { world } = tree;
    const appearance = scene.looks.named(MARK_LOOK);
    const marksGoals = hasArt(appearance) && !appearance.hidden;
    const sprites: Sprite[] = [];
    this.eachCell((x, y) => {
      const cell = world.grid.cellAt(x, y);
      if (world.grid.first[cell] === 0) return;
      sprites.push(...nodesAt(scene, tree, x, y));
      const id = marksGoals && world.grid.find(cell, world.store(Goal));
      if (id && !world.store(Look).has(id))
        sprites.push({ id, x, y, layer: MARK_LAYER, glyph: "", lookName: MARK_LOOK, appearance });
    });
    return sprites;
  }

  /** A number for a cell and the way in which a sprite there joins its neighbours. */
  private joinKey(sprite: Sprite): number | undefined {
    const join = joinOf(this.tree, sprite);
    return join && 2 * this.tree.world.grid.cellAt(sprite.x, sprite.y) + (join === "block" ? 1 : 0);
  }

  /** A node that is gone stays for its last act, or until whoever ate it is half way there. */
  private leavingTime({ sprite }: Actor, actors: readonly Actor[], time: number): number {
    const act = this.acts.get(sprite.id);
    if (act && act.start === undefined) return time + act.duration;
    const slide = actors.find((other) => other.gait.slide?.start === time && distance(other.sprite, sprite) === 0)?.gait
      .slide;
    return slide ? time + slide.duration / 2 : time;
  }
}
