import type { Point } from "../../base/direction.ts";
import { Look } from "../../ecs/builtin.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Mover } from "../../rules/common/mover.ts";
import { Goal } from "../../rules/push/pushable.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { Emitted } from "../../tree/signals/signals.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { type Sprite, spritesAt } from "../sprites.ts";
import { Artist, followsFields, hasArt, joinOf } from "./art/artist.ts";
import type { Bitmap } from "./art/bitmap.ts";
import { neighboursOf } from "./art/walls.ts";
import { figuresOf, gaugeBitmap } from "./figures.ts";
import { outsideCells } from "./outside.ts";
import { distance, type Gait, nextGait, placeOn } from "./slide.ts";

const DEFAULT_FPS = 8;
/** Drawn where the scene's `target` wants a stone: above floor tiles, and below the stones. */
const MARK_LOOK = "target-mark";
const MARK_LAYER = 0.5;

/** Cells from `left` and `top` up to, but without, `right` and `bottom`. */
export interface Region {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export const NOWHERE: Region = { left: 0, top: 0, right: 0, bottom: 0 };

export const regionOf = ({ board }: SceneTree): Region => ({
  left: 0,
  top: 0,
  right: board.width,
  bottom: board.height,
});

/** Puts a bitmap's corner at a place, in the art's pixels. The place need not be whole. */
type Stamp = (bitmap: Bitmap, x: number, y: number) => void;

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
  private region: Region;
  private actors = new Map<number, Actor>();
  private joins = new Set<number | undefined>();
  /** The first of a node's bars, while it is not full. */
  private meters = new Map<number, Bitmap>();
  private readonly trails = new Map<number, Point[]>();
  private readonly acts = new Map<number, Act>();
  private readonly floor: Bitmap | undefined;
  /** The cells without a floor. */
  readonly outside: ReadonlySet<number>;

  constructor(
    readonly scene: Scene,
    readonly tree: SceneTree,
    region: Region = regionOf(tree),
  ) {
    this.artist = Artist.of(scene);
    this.floor = this.artist.floor(tree);
    this.outside = outsideCells(tree);
    this.region = region;
    this.cut();
  }

  /** Takes note of a signal, while its tick runs. */
  hear({ signal, source: { id } }: Emitted): void {
    const actor = this.actors.get(id);
    if (!actor) return;
    const { grid } = this.tree.world;
    if (signal === "moved")
      this.trails.set(id, [...(this.trails.get(id) ?? []), { x: grid.x.data[id], y: grid.y.data[id] }]);
    const { on = {}, tint, color, colorBy, facing } = actor.sprite.appearance;
    if (Object.hasOwn(on, signal))
      this.perform(id, { frames: on[signal].frames, tint, color, colorBy, facing }, on[signal].seconds);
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

  /** Where the picture of the player's node is: the first that is controlled, or else the first mover. */
  focus(time: number): Point | undefined {
    const { world } = this.tree;
    const id = [...world.query(Controlled).ids, ...world.query(Mover).ids].find((node) => world.position.has(node));
    if (id === undefined) return undefined;
    const actor = this.actors.get(id);
    return actor ? (placeOn(actor.gait.slide, time) ?? actor.sprite) : world.nodeOf(id).position;
  }

  /** Stamps the picture from the bottom up. Returns whether it will change by itself as time passes. */
  draw(time: number, stamp: Stamp): boolean {
    const { tile } = this.artist;
    const put = (bitmap: Bitmap, x: number, y: number): void =>
      stamp(bitmap, x * tile + ((tile - bitmap.width) >> 1), y * tile + ((tile - bitmap.height) >> 1));
    const { floor, outside, tree } = this;
    if (floor) this.eachCell((x, y) => outside.has(tree.world.grid.cellAt(x, y)) || put(floor, x, y));
    let isAlive = false;
    for (const [id, { sprite, frames, gait, until = Infinity }] of this.actors) {
      if (time >= until) continue;
      const sliding = placeOn(gait.slide, time);
      const { fps = DEFAULT_FPS, animate } = sprite.appearance;
      const runs = frames.length > 1 && (animate !== "moving" || sliding !== undefined);
      const acted = this.actFrame(id, time);
      const { x, y } = sliding ?? sprite;
      put(acted ?? frames[runs ? Math.floor((time * fps) / 1000) % frames.length : 0], x, y);
      const meter = this.meters.get(id);
      if (meter) put(meter, x, y - 0.5);
      isAlive ||= runs || Boolean(sliding ?? acted) || until < Infinity;
    }
    return isAlive;
  }

  private actFrame(id: number, time: number): Bitmap | undefined {
    const act = this.acts.get(id);
    if (!act) return undefined;
    act.start ??= time;
    return act.frames[Math.floor(((time - act.start) / act.duration) * act.frames.length)];
  }

  private eachCell(visit: (x: number, y: number) => void): void {
    const { left, top, right, bottom } = this.region;
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) visit(x, y);
  }

  private visibleSprites(): Sprite[] {
    const sprites: Sprite[] = [];
    this.eachCell((x, y) => sprites.push(...spritesAt(this.scene, this.tree, x, y)));
    const appearance = this.scene.looks.named(MARK_LOOK);
    if (!hasArt(appearance) || appearance.hidden) return sprites;
    const { world } = this.tree;
    for (const id of world.query(Goal).ids) {
      const [x, y] = [world.grid.x.data[id], world.grid.y.data[id]];
      if (!world.store(Look).has(id))
        sprites.push({ id, x, y, layer: MARK_LAYER, glyph: "", lookName: MARK_LOOK, appearance });
    }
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
