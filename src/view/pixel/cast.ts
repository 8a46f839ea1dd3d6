import type { Point } from "../../base/direction.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { Emitted } from "../../tree/signals/signals.ts";
import type { SceneTree } from "../../tree/tree.ts";
import type { Sprite } from "../sprites.ts";
import { Artist, followsFields, frameAt, joinOf } from "./art/artist.ts";
import type { Bitmap } from "./art/bitmap.ts";
import { neighboursOf } from "./art/walls.ts";
import { figuresOf, gaugeBitmap } from "./figures.ts";
import { distance, type Gait, nextGait, placeOn } from "./slide.ts";

interface Actor {
  /** Its node's. An entity's id may change between ticks. */
  readonly serial: number;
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

/** The nodes on a stage, with all that is remembered to move them: slides, acts and farewells. */
export class Cast {
  private readonly artist: Artist;
  /** From the bottom up. All of these go by serial. */
  private actors = new Map<number, Actor>();
  /** The first of a node's bars, while it is not full. */
  private meters = new Map<number, Bitmap>();
  private readonly trails = new Map<number, Point[]>();
  private readonly acts = new Map<number, Act>();
  private joins = new Set<number | undefined>();

  constructor(
    readonly scene: Scene,
    readonly tree: SceneTree,
  ) {
    this.artist = Artist.of(scene);
  }

  hear({ signal, source: { $serial: serial, $entity: id } }: Emitted): void {
    const actor = this.actors.get(serial);
    if (!actor) return;
    const { grid } = this.tree.world;
    if (signal === "moved")
      this.trails.set(serial, [...(this.trails.get(serial) ?? []), { x: grid.x.data[id], y: grid.y.data[id] }]);
    const { on = {}, tint, color, colorBy, facing, flip, offset } = actor.sprite.appearance;
    if (Object.hasOwn(on, signal))
      this.perform(
        serial,
        { frames: on[signal].frames, tint, color, colorBy, facing, flip, offset },
        on[signal].seconds,
      );
  }

  perform(serial: number, appearance: Appearance, seconds: number): void {
    const actor = this.actors.get(serial);
    if (!actor) return;
    const id = this.tree.world.entityOf(serial);
    const frames = this.artist.frames(this.tree, { ...actor.sprite, id, appearance, facing: actor.gait.facing });
    this.acts.set(serial, { frames, duration: seconds * 1000 });
  }

  /** Takes `sprites` for all that shows now. What has moved starts to slide at `time`. */
  update(sprites: readonly Sprite[], time: number): void {
    const { scene, tree, actors: before } = this;
    const { world } = tree;
    const keys = sprites.map((sprite) => this.joinKey(sprite));
    const joins = new Set(keys);
    const hasSameWalls = joins.size === this.joins.size && keys.every((key) => this.joins.has(key));
    const actors = sprites.map((sprite, index): Actor => {
      const serial = world.serialOf(sprite.id);
      const old = before.get(serial);
      const gait = nextGait(scene, tree, sprite, old, this.trails.get(serial), time);
      if (hasSameWalls && old?.gait === gait && old.until === undefined && looksTheSame(old.sprite, sprite)) return old;
      const key = keys[index];
      const neighbours = key && neighboursOf((dx, dy) => joins.has(key + 2 * (dx + dy * world.grid.stride)));
      return { serial, sprite, gait, frames: this.artist.frames(tree, { ...sprite, facing: gait.facing, neighbours }) };
    });
    this.joins = joins;
    this.meters = this.metersNow();
    const present = new Set(actors.map(({ serial }) => serial));
    const arrivals = actors.filter(({ gait }) => gait.slide?.start === time);
    for (const [serial, actor] of before) {
      if (present.has(serial)) continue;
      const until = actor.until ?? this.leavingTime(actor, arrivals, time);
      if (until > time) actors.push({ ...actor, until });
    }
    this.actors = new Map(actors.sort((a, b) => a.sprite.layer - b.sprite.layer).map((actor) => [actor.serial, actor]));
    this.trails.clear();
  }

  /** Forgets all that is under way. */
  clear(): void {
    this.actors.clear();
    this.acts.clear();
  }

  /** Where a node's picture is, if it shows. */
  placeOf(serial: number, time: number): Point | undefined {
    const actor = this.actors.get(serial);
    return actor && (placeOn(actor.gait.slide, time) ?? actor.sprite);
  }

  /** Gives each picture to `put`, from the bottom up. Returns whether they will change by themselves. */
  draw(time: number, put: (bitmap: Bitmap, x: number, y: number, look: Appearance, layer: number) => void): boolean {
    let isAlive = false;
    for (const [serial, { sprite, frames, gait, until = Infinity }] of this.actors) {
      if (time >= until) continue;
      const sliding = placeOn(gait.slide, time);
      const { appearance, layer } = sprite;
      const runs = frames.length > 1 && (appearance.animate !== "moving" || sliding !== undefined);
      const acted = this.actFrame(serial, time);
      const { x, y } = sliding ?? sprite;
      put(acted ?? frames[runs ? frameAt(appearance, frames.length, time) : 0], x, y, appearance, layer);
      const meter = this.meters.get(serial);
      if (meter) put(meter, x, y - 0.5, {}, layer);
      isAlive ||= runs || Boolean(sliding ?? acted) || until < Infinity;
    }
    return isAlive;
  }

  private metersNow(): Map<number, Bitmap> {
    const width = Math.max(1, this.artist.tile - 2);
    const hurt = figuresOf(this).filter(({ gauges }) => gauges[0]?.share < 1);
    return new Map(hurt.map(({ id, gauges }) => [this.tree.world.serialOf(id), gaugeBitmap(gauges[0], width, 2)]));
  }

  private actFrame(serial: number, time: number): Bitmap | undefined {
    const act = this.acts.get(serial);
    if (!act) return undefined;
    act.start ??= time;
    const frame = act.frames[Math.floor(((time - act.start) / act.duration) * act.frames.length)];
    if (time >= act.start + act.duration) this.acts.delete(serial);
    return frame;
  }

  /** A number for a cell and the way in which a sprite there joins its neighbours. */
  private joinKey(sprite: Sprite): number | undefined {
    const join = joinOf(this.tree, sprite);
    return join && 2 * this.tree.world.grid.cellAt(sprite.x, sprite.y) + (join === "block" ? 1 : 0);
  }

  /** A node that is gone stays for its last act, or until whoever ate it is half way there. */
  private leavingTime({ serial, sprite }: Actor, arrivals: readonly Actor[], time: number): number {
    const act = this.acts.get(serial);
    if (act && act.start === undefined) return time + act.duration;
    const slide = arrivals.find((other) => distance(other.sprite, sprite) === 0)?.gait.slide;
    return slide ? time + slide.duration / 2 : time;
  }
}
