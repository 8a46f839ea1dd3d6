// What each kind of effect looks like.

import type { Point } from "../../base/direction.ts";
import { seedState } from "../../ecs/random.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { Effect } from "../../tree/timeline/effect.ts";
import { type Colour, colourFor, WHITE, withOpacity } from "../pixel/art/colours.ts";
import { type Animation, BOARD, between, lengthOf, type Pose, type Spark } from "./animation.ts";
import { eased } from "./tweens.ts";

/** Where an effect happens. Its `serial` is BOARD unless a node is drawn there. */
export interface Anchor extends Point {
  readonly serial: number;
}

/** An effect with all that it needs from the world read already. */
export interface PlacedEffect
  extends Pick<Effect, "look" | "flash" | "shake" | "particles" | "fade" | "color" | "seconds"> {
  readonly at: Anchor;
  /** Whether a flash is that of the whole board, and not of the node or the cell. */
  readonly isWide: boolean;
  readonly text?: string;
  readonly lunge?: Point;
  readonly missile?: Point;
  readonly frames?: Appearance;
  /** For a fade without a colour. */
  readonly background: string;
}

const SECONDS = {
  text: 0.9,
  flash: 0.25,
  shake: 0.3,
  particles: 0.55,
  lunge: 0.24,
  missile: 0.2,
  frames: 0.3,
  fade: 0.4,
};
const MOST_PARTICLES = 200;
/** In cells. */
const [TEXT_RISE, TEXT_HEIGHT, SHAKE_REACH, LUNGE_GAP] = [0.5, 0.5, 0.12, 0.55];
const MISSILE_TAIL = 6;

/** From 0 to 1. The same seed gives the same picture, in a GIF as in a page. */
const noise = (seed: number): number => (seedState(seed) >>> 0) / 2 ** 32;

export function effectAnimations(effect: PlacedEffect): Animation[] {
  const { at, isWide, text, flash, shake, particles, lunge, missile, frames, fade, color } = effect;
  const animations: Animation[] = [];
  const ink = color === undefined ? WHITE : colourFor(String(color));
  const durationOf = (kind: keyof typeof SECONDS): number => 1000 * (effect.seconds ?? SECONDS[kind]);
  const pose = (kind: keyof typeof SECONDS, serial: number, change: (pose: Pose, share: number) => void): unknown =>
    animations.push({
      type: "pose",
      serial,
      change,
      duration: durationOf(kind),
      stays: kind === "fade",
      raises: kind === "lunge",
    });
  const sparks = (kind: keyof typeof SECONDS, at: (share: number, isCalm: boolean) => Spark[]): unknown =>
    animations.push({ type: "sparks", at, duration: durationOf(kind) });

  if (frames && at.serial !== BOARD)
    animations.push({
      type: "frames",
      serial: at.serial,
      appearance: frames,
      raises: effect.look !== undefined,
      duration: durationOf("frames"),
    });
  if (flash) {
    const light = typeof flash === "string" ? colourFor(flash) : WHITE;
    if (at.serial === BOARD && !isWide)
      sparks("flash", (share, isCalm) => (isCalm ? [] : [{ ...at, color: light, opacity: 1 - share, size: 1 }]));
    else
      pose("flash", isWide ? BOARD : at.serial, (pose, share) => {
        pose.flash = withOpacity(light, (isWide ? 0.5 : 1) * (1 - share ** 2));
      });
  }
  if (shake)
    pose("shake", isWide ? BOARD : at.serial, (pose, share) => {
      const reach = SHAKE_REACH * (Number(shake) || 1) * (1 - share);
      const angle = (share * durationOf("shake")) / 14;
      const sideways = reach * Math.cos(angle);
      pose.x += sideways;
      pose.shake += sideways;
      pose.y += 0.5 * reach * Math.sin(1.3 * angle);
    });
  if (lunge && at.serial !== BOARD && lengthOf([at, lunge]) > 0) {
    const distance = lengthOf([at, lunge]);
    const reach = Math.max(distance - LUNGE_GAP, distance / 3) / distance;
    pose("lunge", at.serial, (pose, share) => {
      const out = eased("sine", "in", 1 - Math.abs(1 - 2 * share));
      pose.x += (lunge.x - at.x) * reach * out;
      pose.y += (lunge.y - at.y) * reach * out;
    });
  }
  if (fade) {
    const veil = colourFor(String(color ?? effect.background));
    pose("fade", BOARD, (pose, share) => {
      pose.flash = withOpacity(veil, fade === "out" ? share : 1 - share);
    });
  }
  if (particles) sparks("particles", (share, isCalm) => (isCalm ? [] : burst(at, particles, ink, share)));
  if (missile) sparks("missile", (share, isCalm) => (isCalm ? [] : flight(missile, at, ink, share)));
  if (text)
    sparks("text", (share, isCalm) => {
      const rise = isCalm ? 0.5 : eased("cubic", "out", share);
      const y = at.y - 0.25 - TEXT_RISE * rise;
      return [{ ...at, y, text, color: ink, opacity: Math.min(1, 4 * (1 - share)), size: TEXT_HEIGHT }];
    });
  return animations;
}

/** Particles fly apart, slow down, sink and shrink. */
function burst({ x, y }: Point, wanted: number, color: Colour, share: number): Spark[] {
  const count = Math.min(Number(wanted), MOST_PARTICLES);
  const flown = eased("cubic", "out", share);
  return Array.from({ length: count }, (_, index) => {
    const seed = 3 * index + 977 * (x + 131 * y);
    const angle = (2 * Math.PI * (index + noise(seed))) / count;
    const distance = 0.2 + (0.25 + 0.75 * noise(seed + 1)) * flown;
    return {
      x: x + distance * Math.cos(angle),
      y: y + distance * Math.sin(angle) + 0.35 * share ** 2,
      color,
      opacity: Math.min(1, 3 * (1 - share)),
      size: (0.1 + 0.12 * noise(seed + 2)) * (1 - share / 2),
    };
  });
}

function flight(from: Point, to: Point, color: Colour, share: number): Spark[] {
  const gap = 0.14 / Math.max(1, lengthOf([from, to]));
  return Array.from({ length: MISSILE_TAIL }, (_, index) => {
    const strength = (index + 1) / MISSILE_TAIL;
    const place = between(from, to, Math.max(0, share - gap * (MISSILE_TAIL - 1 - index)));
    return { ...place, color, opacity: strength, size: 0.3 * strength };
  });
}
