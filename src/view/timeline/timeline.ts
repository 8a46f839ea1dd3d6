// The second stage of making a timeline: segments get their times. All times are in milliseconds.

import type { Scene } from "../../scene/scene.ts";
import { type Animation, CUT, type Leg, lengthOf } from "./animation.ts";
import { type Change, reversed } from "./changes.ts";
import type { Path, Segment } from "./segments.ts";

/** All that happens at one time: the changes show, and the animations and sounds start. */
export interface Moment {
  readonly time: number;
  readonly changes: readonly Change[];
  readonly animations?: readonly Animation[];
  readonly sounds?: readonly string[];
  /** How many lines of the log show from here on. */
  readonly lines?: number;
}

/** One tick as it is shown. */
export interface Timeline {
  /** A freed node stays while it still moves, so some may lie beyond `duration`. */
  readonly moments: readonly Moment[];
  /** Until the next tick or a dialog may follow. */
  readonly duration: number;
  /** If its end is shown over and over: the time at which that part begins. */
  readonly loopStart?: number;
}

const STEP_TIME = 110;
const LONGEST_GLIDE = 600;
/** The steps of a longer walk are quicker. */
const LONGEST_WALK = 1500;
/** When a tick is undone: the most for one segment, and for all. */
const UNDO_TIME = { segment: 70, all: 280 };

const glideTime = (legs: readonly Leg[]): number =>
  Math.min(STEP_TIME * Math.sqrt(legs.reduce((sum, leg) => sum + lengthOf(leg), 0)), LONGEST_GLIDE);

const longest = (animations: readonly Animation[]): number =>
  animations.reduce((most, { duration }) => Math.max(most, duration), 0);

/** The moves and slides of a segment. After a cut there are none, and every node jumps. */
function motionOf(segment: Segment, timeOf: (serial: number, path: Path) => number, slideTime: number): Animation[] {
  const isCut = segment.animations.includes(CUT);
  const animations: Animation[] = [];
  for (const [serial, path] of segment.paths) {
    const duration = path.slides && !isCut ? timeOf(serial, path) : 0;
    animations.push({ type: "move", serial, legs: path.legs, duration });
  }
  if (!isCut) for (const slide of segment.slides) animations.push({ type: "slide", ...slide, duration: slideTime });
  return animations;
}

/** What follows a cut may bring a freed node back, so no change may be put off beyond it. */
export const noLaterThan = (time: number, moments: readonly Moment[]): Moment[] =>
  moments.map((moment) => ({ ...moment, time: Math.min(moment.time, time) }));

/** Times the ticks of one game. */
export class TimelineBuilder {
  /** By serial: the tick of a node's last move, and the ticks between that and the one before. */
  private readonly paces = new Map<number, { tick: number; interval: number }>();

  constructor(private readonly scene: Scene) {}

  /** `haste` shortens all motion: 0.5 takes half the time. */
  timelineOf(segments: readonly Segment[], tick: number, haste = 1): Timeline {
    const { isRealTime, delta } = this.scene;
    let moments: Moment[] = [];
    /** By serial: when a node's last animation ends. */
    const busy = new Map<number, number>();
    const steps = segments.filter(({ ending }) => ending === "step").length;
    const stepTime = Math.min(STEP_TIME * haste, LONGEST_WALK / steps);
    let [time, motionEnd] = [0, 0];
    let loopStart: number | undefined;
    for (const segment of segments) {
      const { ending, sounds, lines } = segment;
      // Motion fits into its beat, so that a quick series of beats is one smooth movement.
      const room = ending === "step" ? stepTime : ending === "rest" ? Infinity : 1000 * ending;
      const timeOf = (serial: number, path: Path): number =>
        Math.min(room, this.paceOf(serial, path, tick) ?? glideTime(path.legs) * haste);
      const slideTime = Math.min(room, STEP_TIME * haste, isRealTime ? 1000 * delta : Infinity);
      const motion = motionOf(segment, timeOf, slideTime);
      const animations = [...segment.animations, ...motion];
      for (const animation of animations)
        if ("serial" in animation)
          busy.set(animation.serial, Math.max(busy.get(animation.serial) ?? 0, time + animation.duration));
      if (animations.includes(CUT)) moments = noLaterThan(time, moments);
      const { changes, freeings } = this.delayFreeing(segment, motion, busy, time);
      moments.push({ time, changes, animations, sounds: [...sounds], lines }, ...freeings);
      if (segment.isLoopStart) loopStart = time;
      motionEnd = Math.max(motionEnd, time + longest(animations.filter(({ type }) => type !== "sparks")));
      // In real time the game runs on under what still moves.
      if (room < Infinity) time += room;
      else if (!isRealTime || segment !== segments.at(-1)) time = Math.max(time, motionEnd);
    }
    return { moments, duration: time, loopStart };
  }

  /** In real time, a step lasts until the next is due, so that a node never stops between cells. */
  private paceOf(serial: number, { period, legs }: Path, tick: number): number | undefined {
    if (!this.scene.isRealTime) return undefined;
    const before = this.paces.get(serial);
    const interval = tick - (before?.tick ?? Number.NaN);
    this.paces.set(serial, { tick, interval });
    const ticks = interval === before?.interval ? interval : legs.length > 0 && lengthOf(legs[0]) === 1 ? period : 0;
    return ticks > 0 ? Math.min(1000 * ticks * this.scene.delta, LONGEST_GLIDE) : undefined;
  }

  /** Delays the freeing of a node until its animations end, or until the node that takes its cell is half way there. */
  private delayFreeing(segment: Segment, motion: readonly Animation[], busy: Map<number, number>, time: number) {
    const freeings = new Map<number, { time: number; changes: Change[] }>();
    const arrivals = new Map<string, number>();
    for (const move of segment.freed.size > 0 ? motion : []) {
      const end = move.type === "move" && move.legs.at(-1)?.[1];
      if (end) arrivals.set(`${end.x} ${end.y}`, time + move.duration / 2);
    }
    for (const [id, { serial, at }] of segment.freed) {
      this.paces.delete(serial);
      const leaves = Math.max(busy.get(serial) ?? 0, arrivals.get(`${at.x} ${at.y}`) ?? 0);
      if (leaves > time) freeings.set(id, { time: leaves, changes: [] });
    }
    if (freeings.size === 0) return { changes: segment.changes, freeings: [] };
    const changes: Change[] = [];
    for (const change of segment.changes) {
      const freeing = change.column.type === "cells" ? undefined : freeings.get(change.place);
      // The first write of freeing a node removes its Identity.
      const isFreeing = freeing && (freeing.changes.length > 0 || (change.column.path === "node." && !change.after));
      (isFreeing ? freeing.changes : changes).push(change);
    }
    return { changes, freeings: [...freeings.values()] };
  }
}

/** Segments backwards, quickly, and without their effects. */
export function undoTimeline(segments: readonly Segment[]): Timeline {
  const shown = segments.filter(({ changes }) => changes.length > 0).reverse();
  const duration = Math.min(UNDO_TIME.segment, UNDO_TIME.all / shown.length);
  const back = (legs: readonly Leg[]): Leg[] => legs.map(([from, to]): Leg => [to, from]).reverse();
  const moments = shown.map((segment, index): Moment => {
    const animations = motionOf(segment, () => duration, duration).map((animation): Animation => {
      if (animation.type === "move") return { ...animation, legs: back(animation.legs), isBackwards: true };
      return animation.type === "slide" ? { ...animation, leg: back([animation.leg])[0] } : animation;
    });
    return { time: index * duration, changes: reversed(segment.changes), animations };
  });
  return { moments, duration: Math.max(0, shown.length - 1) * duration };
}
