// The first stage of making a timeline: a tick's cues are divided into segments, whose changes are shown together.

import type { Point } from "../../base/direction.ts";
import { ROOT } from "../../ecs/builtin.ts";
import { Mover } from "../../rules/common/mover.ts";
import type { EffectData } from "../../scene/art/pixel-schema.ts";
import type { HoldData } from "../../scene/art/text-schema.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Cue } from "../../tree/timeline/cue.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { Anchors, argumentText } from "./anchors.ts";
import { type Animation, CUT, type Leg, lengthOf } from "./animation.ts";
import type { Change } from "./changes.ts";
import { tweenAnimations } from "./tweens.ts";

/** A cue, with the length that the game's log had there. */
export type Recorded = Cue & { readonly lines?: number };
type Write = Extract<Cue, { type: "write" }>;
type Signal = Extract<Cue, { type: "signal" }>;

/** The way that one node goes within a segment. */
export interface Path {
  readonly legs: Leg[];
  /** The ticks between the steps of a mover, or 0. */
  readonly period: number;
  /** False if its look says so. */
  readonly slides: boolean;
  hasStepped: boolean;
}

export class Segment {
  readonly changes: Change[] = [];
  /** By serial. */
  readonly paths = new Map<number, Path>();
  readonly slides: { layer: number; leg: Leg }[] = [];
  /** All but moves and slides, which must wait for the segment's length to be known. */
  readonly animations: Animation[] = [];
  readonly sounds = new Set<string>();
  /** By entity: the nodes that are freed here, and where they last were. */
  readonly freed = new Map<number, { serial: number; at: Point }>();
  /** What ends it: a further step of a walk, a beat of so many seconds, or all its motion coming to an end. */
  ending: "step" | number | "rest" = "rest";
  /** How many lines of the log show with it, if more than before. */
  lines: number | undefined;
  isLoopStart = false;
}

const own = <T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined =>
  table && Object.hasOwn(table, key) ? table[key] : undefined;

/** Replays a tick's writes, so that each cue sees the world as it was at that point. */
export class Segmenter {
  readonly segments = [new Segment()];
  private readonly anchors: Anchors;
  /** The holds that wait for the end of the tick, with the arguments of their signals. */
  private readonly due: [HoldData, readonly unknown[]][] = [];
  /** How many of the next writes of a coordinate belong to a `place`. */
  private placing = 0;

  constructor(
    private readonly scene: Scene,
    private readonly tree: SceneTree,
    localize: (text: string) => string,
  ) {
    this.anchors = new Anchors(scene, tree, localize);
  }

  private get segment(): Segment {
    return this.segments[this.segments.length - 1];
  }

  /** The world must be as the last of `cues` left it, and is so again afterwards. */
  read(cues: readonly Recorded[]): void {
    const results: number[] = [];
    for (let at = cues.length - 1; at >= 0; at--) {
      const cue = cues[at];
      if (cue.type !== "write") continue;
      results.push(cue.column.data[cue.place]);
      cue.column.put(cue.place, cue.before);
    }
    let at = 0;
    try {
      for (; at < cues.length; at++) {
        const cue = cues[at];
        if (cue.type !== "write") this.take(cue, cues, at);
        else {
          this.write(cue, results[results.length - 1]);
          results.pop();
        }
      }
    } finally {
      // Even a fault in the view must not leave the game half way through a tick.
      for (const cue of cues.slice(at)) if (cue.type === "write") cue.column.put(cue.place, results.pop() as number);
    }
  }

  /** Adds the sound, the effect and the holds of something that no node emits: an action, the start or the end. */
  mention(name: string): void {
    this.signal({ type: "signal", signal: name, id: ROOT, args: [] });
  }

  /** Adds the holds that are shown on the board as the tick left it. After the end there is nothing to wait for. */
  finish(): void {
    const order = Object.values(this.scene.data.holds ?? {});
    const due = this.due.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
    this.segment.lines = this.tree.log.lines.length;
    if (this.tree.status === "playing") for (const [hold, args] of due) this.hold(hold, args, this.segment.lines);
  }

  /** Ends the segment once its motion is over, unless it has none. */
  rest(): void {
    const { paths, slides } = this.segment;
    if (paths.size + slides.length > 0) this.close("rest");
  }

  private take(cue: Exclude<Recorded, Write>, cues: readonly Recorded[], at: number): void {
    const { segment, anchors } = this;
    const { grid } = this.tree.world;
    const pointOf = (cell: number): Point => ({ x: grid.xOf(cell), y: grid.yOf(cell) });
    switch (cue.type) {
      case "place":
        this.place(cue.id, cue.to, cues, at);
        break;
      case "slide":
        segment.slides.push({ layer: cue.layer, leg: [pointOf(cue.from), pointOf(cue.to)] });
        break;
      case "beat":
        this.close(cue.seconds ?? "rest", cue.lines);
        break;
      case "cut":
        segment.animations.push(CUT);
        break;
      case "loop":
        segment.isLoopStart = true;
        break;
      case "signal":
        this.signal(cue);
        break;
      case "effect":
        segment.animations.push(...anchors.scripted(cue.effect, cue.target));
        break;
      case "tween":
        segment.animations.push(...tweenAnimations(cue.script, (serial) => anchors.of(serial)?.serial));
    }
  }

  private write({ column, place, before }: Write, after: number): void {
    const { world } = this.tree;
    const { grid } = world;
    if (column === grid.x || column === grid.y) {
      if (this.placing > 0) this.placing--;
      else if (grid.cellOf[place] > 0) {
        const from = this.cellOf(place);
        const to = column === grid.x ? { ...from, x: after } : { ...from, y: after };
        this.move(place, [from, to], lengthOf([from, to]) === 1);
      }
    } else if (column === world.identity.present && after === 0) {
      const at = this.anchors.ofEntity(place);
      this.anchors.freed.set(place, at);
      if (at?.serial === world.serialOf(place)) this.segment.freed.set(place, { serial: at.serial, at });
    }
    column.put(place, after);
    this.segment.changes.push({ column, place, before, after });
  }

  private place(id: number, to: Point, cues: readonly Recorded[], at: number): void {
    const from = this.cellOf(id);
    this.placing = Number(from.x !== to.x) + Number(from.y !== to.y);
    if (this.placing === 0 || this.tree.world.grid.cellOf[id] === 0) return;
    const next = cues[at + 1 + this.placing];
    const isJump = next?.type === "signal" && next.signal === "teleported" && next.id === id;
    this.move(id, isJump ? undefined : [from, to], isJump);
  }

  /** Without a leg, the node jumps. In a game of turns, each step of a node gets a segment of its own. */
  private move(id: number, leg: Leg | undefined, isStep: boolean): void {
    const { world } = this.tree;
    const serial = world.serialOf(id);
    const before = this.segment.paths.get(serial);
    if (isStep && before && (before.hasStepped || !leg) && !this.scene.isRealTime) this.close("step");
    const path = this.segment.paths.get(serial) ?? {
      legs: [],
      period: world.store(Mover).fields.period.data[id],
      slides: this.anchors.appearanceOf(id).slide !== false,
      hasStepped: false,
    };
    this.segment.paths.set(serial, path);
    if (!leg) return;
    path.legs.push(leg);
    path.hasStepped ||= isStep;
  }

  private signal({ signal, id, args, lines }: Signal & Recorded): void {
    const { segment, anchors, tree } = this;
    const { sounds, effects, holds } = this.scene.data;
    const node = tree.world.nodeOf(id);
    const sound = own(sounds, signal);
    if (sound && (typeof sound === "string" || (sound.look ?? node.look) === node.look)) segment.sounds.add(signal);
    const show = (effect: EffectData | undefined, isWide: boolean): unknown =>
      effect && segment.animations.push(...anchors.declared(effect, id, args, isWide));
    show(own(anchors.appearanceOf(id).on, signal), false);
    show(own(effects, signal), true);
    for (const hold of holds ? Object.values(holds) : []) {
      if (![hold.on].flat().includes(signal) || (hold.from ?? node.name) !== node.name) continue;
      const texts = args.map(argumentText);
      if (hold.look === undefined) this.due.push([hold, texts]);
      else {
        this.segment.animations.push(...anchors.scripted({ look: hold.look, seconds: hold.seconds }, node.$serial));
        this.hold(hold, texts, lines);
        // What the rules then do, such as putting everyone back at the start, is a new scene.
        this.segment.animations.push(CUT);
      }
    }
  }

  private hold({ message, seconds }: HoldData, args: readonly unknown[], lines?: number): void {
    if (message) this.segment.animations.push({ type: "banner", message, args, duration: 1000 * seconds });
    this.close(seconds, lines);
  }

  private close(ending: Segment["ending"], lines?: number): void {
    Object.assign(this.segment, { ending, lines });
    this.segments.push(new Segment());
  }

  private cellOf(id: number): Point {
    const { x, y } = this.tree.world.grid;
    return { x: x.data[id], y: y.data[id] };
  }
}
