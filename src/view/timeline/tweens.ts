import type { Point } from "../../base/direction.ts";
import type { Ease, Transition, TweenProperty, TweenScript } from "../../tree/timeline/tween.ts";
import { channelsOf, colourFor, colourOf } from "../pixel/art/colours.ts";
import type { Animation, Pose } from "./animation.ts";

/** Ease-in curves, each from 0 to 1. */
const CURVES: Record<Transition, (t: number) => number> = {
  linear: (t) => t,
  sine: (t) => 1 - Math.cos((t * Math.PI) / 2),
  quad: (t) => t ** 2,
  cubic: (t) => t ** 3,
  expo: (t) => (2 ** (10 * t) - 1) / 1023,
  back: (t) => t * t * (2.7 * t - 1.7),
  bounce: (t) => t * t * Math.abs(Math.cos(3.5 * Math.PI * (1 - t) ** 1.4)) ** 0.8,
  elastic: (t) => ((2 ** (10 * t) - 1) / 1023) * Math.cos(6.5 * Math.PI * (1 - t)),
};

export function eased(transition: Transition, ease: Ease, t: number): number {
  const curve = CURVES[transition];
  if (ease === "in") return curve(t);
  if (ease === "out") return 1 - curve(1 - t);
  return t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2;
}

const clamped = (value: number, most: number): number => Math.max(0, Math.min(value, most));

/** For each property: its numbers at rest, and how they add to a pose. */
const PROPERTIES: Record<TweenProperty, [rest: number[], change: (pose: Pose, value: number[]) => unknown]> = {
  offset: [[0, 0], (pose, [x, y]) => Object.assign(pose, { x: pose.x + x, y: pose.y + y })],
  scale: [[1, 1], (pose, [x, y]) => Object.assign(pose, { scaleX: pose.scaleX * x, scaleY: pose.scaleY * y })],
  rotation: [[0], (pose, [angle]) => Object.assign(pose, { rotation: pose.rotation + angle })],
  opacity: [[1], (pose, [opacity]) => Object.assign(pose, { opacity: pose.opacity * clamped(opacity, 1) })],
  tint: [
    [255, 255, 255],
    (pose, channels) => {
      const [red, green, blue] = channels.map((value) => clamped(Math.round(value), 255));
      pose.tint = colourOf(red, green, blue, 255);
    },
  ],
};

function numbersOf(value: unknown): number[] {
  if (typeof value === "string") return channelsOf(colourFor(value));
  return typeof value === "number" ? [value, value] : [(value as Point).x, (value as Point).y];
}

/** One property on its way from one value to another. Times are in seconds from the start of the tween. */
interface Span {
  readonly start: number;
  readonly seconds: number;
  readonly from: number[];
  readonly to: number[];
  readonly transition: Transition;
  readonly ease: Ease;
}

/** Before its first span a property has that span's first value, and after a span it keeps the last. */
function valueAt(spans: readonly Span[], time: number): number[] {
  const { start, seconds, from, to, transition, ease } = spans.findLast(({ start }) => start <= time) ?? spans[0];
  const share = time < start ? 0 : time >= start + seconds ? 1 : eased(transition, ease, (time - start) / seconds);
  return from.map((first, index) => first + (to[index] - first) * share);
}

/** One animation for each node of a tween. `drawnFor` gives the node that is drawn for another, if any. */
export function tweenAnimations(script: TweenScript, drawnFor: (serial: number) => number | undefined): Animation[] {
  const tracks = new Map<number, Map<TweenProperty, Span[]>>();
  let time = 0;
  for (let loop = 0; loop < script.loops; loop++)
    for (const parts of script.steps) {
      const stepStart = time;
      for (const { target, seconds, delay = 0, from: first, isRelative, ...curve } of parts) {
        time = Math.max(time, stepStart + delay + seconds);
        const serial = target && drawnFor(target.serial);
        if (!target || !serial) continue;
        const properties = tracks.get(serial) ?? new Map<TweenProperty, Span[]>();
        const spans = properties.get(target.property) ?? [];
        tracks.set(serial, properties.set(target.property, spans));
        const from = first === undefined ? (spans.at(-1)?.to ?? PROPERTIES[target.property][0]) : numbersOf(first);
        const to = numbersOf(target.to).map((value, index) => (isRelative ? value + from[index] : value));
        const { transition = script.transition, ease = script.ease } = curve;
        spans.push({ start: stepStart + delay, seconds, from, to, transition, ease });
      }
    }
  return [...tracks].map(([serial, properties]) => ({
    type: "pose",
    serial,
    duration: 1000 * time,
    change(pose, share) {
      for (const [property, spans] of properties) PROPERTIES[property][1](pose, valueAt(spans, share * time));
    },
  }));
}
