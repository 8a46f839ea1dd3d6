import type { Direction, Point } from "../../base/direction.ts";
import type { Appearance } from "../../scene/schema.ts";
import { type Animation, between, type Leg, lengthOf, type Pose, restingPose, type Spark } from "./animation.ts";

type Running<Type extends Animation["type"]> = Extract<Animation, { type: Type }> & { readonly start: number };

/** How many steps a cell has, across and down. */
type Grain = Point;

/** How far something is along its duration; 1 or more once it is over. */
const shareOf = ({ start, duration }: Running<Animation["type"]>, time: number): number =>
  duration > 0 ? Math.max(0, time - start) / duration : 1;

/** In cells. A text that is further below another belongs to something else. */
const MOST_PUSHED = 1.5;

const tileKey = (layer: number, { x, y }: Point): number => (layer * 2 ** 16 + y) * 2 ** 16 + x;

/** The animations that are running. A stage or a terminal asks it how things look at `time`. */
export class Animator {
  time = 0;
  /** For a player who has asked for reduced motion: nothing slides, turns, shakes or flashes. */
  isCalm = false;
  /** All by serial. */
  private readonly moves = new Map<number, Running<"move">>();
  private readonly poses = new Map<number, Running<"pose">[]>();
  private readonly frames = new Map<number, Running<"frames">>();
  private readonly facings = new Map<number, Direction>();
  private readonly slides = new Map<number, Running<"slide">>();
  private sparks: Running<"sparks">[] = [];
  private message: Running<"banner"> | undefined;
  /** When the last of them ends. */
  private end = 0;

  /** Whether the picture will change by itself. */
  get isRunning(): boolean {
    return this.time < this.end;
  }

  get banner(): { message: string; args: readonly unknown[] } | undefined {
    return this.message && shareOf(this.message, this.time) < 1 ? this.message : undefined;
  }

  start(animation: Animation, start: number): void {
    this.end = Math.max(this.end, start + animation.duration);
    switch (animation.type) {
      case "move":
        this.startMove(animation, start);
        break;
      case "slide":
        this.slides.set(tileKey(animation.layer, animation.leg[1]), { ...animation, start });
        break;
      case "pose": {
        // A fade replaces the one before it.
        const others = this.poses.get(animation.serial)?.filter(({ stays }) => !(stays && animation.stays)) ?? [];
        this.poses.set(animation.serial, [...others, { ...animation, start }]);
        break;
      }
      case "frames":
        this.frames.set(animation.serial, { ...animation, start });
        break;
      case "sparks":
        this.sparks.push({ ...animation, start });
        break;
      case "banner":
        this.message = { ...animation, start };
        break;
      case "cut":
        this.moves.clear();
        this.slides.clear();
    }
  }

  /** Forgets what is over. A pose that stays is kept unless `isNewTick`. */
  prune(isNewTick: boolean): void {
    const runs = (running: Running<Animation["type"]>): boolean => shareOf(running, this.time) < 1;
    for (const table of [this.moves, this.frames, this.slides])
      for (const [key, running] of table) if (!runs(running)) table.delete(key);
    for (const [serial, poses] of this.poses) {
      const kept = poses.filter((pose) => runs(pose) || (pose.stays && !isNewTick));
      if (kept.length > 0) this.poses.set(serial, kept);
      else this.poses.delete(serial);
    }
    this.sparks = this.sparks.filter(runs);
  }

  /** Ends all that runs. Nodes go on facing the way that they last went. */
  stop(): void {
    for (const table of [this.moves, this.poses, this.frames, this.slides]) table.clear();
    this.sparks = [];
    this.dropBanner();
    this.end = 0;
  }

  dropBanner(): void {
    this.message = undefined;
  }

  /** Forgets the facing of every node but those that `isKept`. */
  keepFacings(isKept: (serial: number) => boolean): void {
    for (const serial of this.facings.keys()) if (!isKept(serial)) this.facings.delete(serial);
  }

  /** The way of a node's last move. */
  facingOf(serial: number): Direction | undefined {
    return this.facings.get(serial);
  }

  /** Where a node is while it travels. With a `grain`, it goes in steps, and takes each at once. */
  placeOf(serial: number, grain?: Grain): Point | undefined {
    const move = this.moves.get(serial);
    return move && placeOn(move.legs, shareOf(move, this.time), grain);
  }

  /** Where the tile of a cell is while it slides there. */
  tilePlaceOf(layer: number, x: number, y: number, grain?: Grain): Point | undefined {
    const slide = this.slides.size > 0 && !this.isCalm && this.slides.get(tileKey(layer, { x, y }));
    return slide ? placeOn([slide.leg], shareOf(slide, this.time), grain) : undefined;
  }

  /** Undefined for a node at rest. */
  poseOf(serial: number): Pose | undefined {
    let pose: Pose | undefined;
    for (const running of this.poses.get(serial) ?? []) {
      const share = shareOf(running, this.time);
      if (!running.stays && (share >= 1 || this.isCalm)) continue;
      pose ??= restingPose();
      running.change(pose, Math.min(share, 1));
    }
    return pose;
  }

  /** The frames that a node plays in place of its own, and how far it is through them, from 0 up to 1. */
  framesOf(serial: number): { appearance: Appearance; share: number } | undefined {
    const running = this.frames.get(serial);
    const share = running ? shareOf(running, this.time) : 1;
    return running && share < 1 ? { appearance: running.appearance, share } : undefined;
  }

  isRaised(serial: number): boolean {
    return Boolean(this.frames.get(serial)?.raises || this.poses.get(serial)?.some(({ raises }) => raises));
  }

  /** The nodes that may be drawn otherwise than at rest. */
  get serials(): Set<number> {
    return new Set([...this.moves.keys(), ...this.poses.keys(), ...this.frames.keys()]);
  }

  /** From the bottom up. No text rises above `highest`, and each takes at least `line` cells of height. */
  allSparks(highest = -Infinity, line = 0): Spark[] {
    const all = this.sparks.flatMap((running) => {
      const share = shareOf(running, this.time);
      return share < 1 ? running.at(share, this.isCalm) : [];
    });
    const texts = all.filter(({ text }) => text !== undefined);
    // A newer text pushes up the older ones that it would cover. `below` has the top of the last in each column.
    const below = new Map<number, number>();
    for (let at = texts.length - 1; at >= 0; at--) {
      const { x, y } = texts[at];
      const size = Math.max(texts[at].size, line);
      const top = below.get(x) ?? Infinity;
      if (y > top - size && y < top + MOST_PUSHED) texts[at] = { ...texts[at], y: top - size };
      below.set(x, texts[at].y);
    }
    // What cannot rise any further pushes the others back down. `above` has the bottom of the last in each column.
    const above = new Map<number, number>();
    for (const text of texts.toSorted((a, b) => a.y - b.y)) {
      const y = Math.max(text.y, above.get(text.x) ?? highest);
      above.set(text.x, y + Math.max(text.size, line));
      if (y > text.y) texts[texts.indexOf(text)] = { ...text, y };
    }
    return [...all.filter(({ text }) => text === undefined), ...texts];
  }

  private startMove(move: Extract<Animation, { type: "move" }>, start: number): void {
    const { serial, isBackwards } = move;
    let { legs } = move;
    const last = legs.at(-1);
    if (last) this.facings.set(serial, isBackwards ? directionOf(last[1], last[0]) : directionOf(...last));
    // A node that is still on its way goes on from where it is.
    const before = this.moves.get(serial);
    const shown = before && last && placeOn(before.legs, shareOf(before, start));
    if (shown && lengthOf([shown, legs[0][0]]) < 1) legs = legs.with(0, [shown, legs[0][1]]);
    if (last && !this.isCalm) this.moves.set(serial, { type: "move", serial, legs, duration: move.duration, start });
    else this.moves.delete(serial);
  }
}

/** Undefined at the end of the path. */
function placeOn(legs: readonly Leg[], share: number, grain?: Grain): Point | undefined {
  if (share >= 1) return undefined;
  let left = share * legs.reduce((sum, leg) => sum + lengthOf(leg), 0);
  for (const leg of legs) {
    const length = lengthOf(leg);
    if (left < length) return grain ? stepOn(leg, left / length, grain) : between(...leg, left / length);
    left -= length;
  }
  return undefined;
}

function stepOn([from, to]: Leg, share: number, grain: Grain): Point {
  const steps = Math.max(Math.abs(to.x - from.x) * grain.x, Math.abs(to.y - from.y) * grain.y);
  const { x, y } = between(from, to, Math.min(1, (Math.floor(share * steps) + 1) / steps));
  return { x: Math.round(x * grain.x) / grain.x, y: Math.round(y * grain.y) / grain.y };
}

function directionOf(from: Point, to: Point): Direction {
  const [across, down] = [to.x - from.x, to.y - from.y];
  return Math.abs(across) >= Math.abs(down) ? (across < 0 ? "left" : "right") : down < 0 ? "up" : "down";
}
