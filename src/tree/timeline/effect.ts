import type { Point } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { ROOT } from "../../ecs/builtin.ts";
import type { Node } from "../nodes/node.ts";
import type { SceneTree } from "../tree.ts";
import { assertSeconds, cueTakerOf, type Spot } from "./cue.ts";

/** A short visual effect. Its properties can be combined. */
export interface Effect {
  /** Floats up and fades. A number is shown with at most one decimal. */
  readonly text?: string | number;
  /** Lights up, in white or in this colour. */
  readonly flash?: boolean | string;
  /** A number is the strength; `true` is 1. */
  readonly shake?: boolean | number;
  /** How many fly apart. */
  readonly particles?: number;
  /** The node darts toward this node or cell, and back. */
  readonly lunge?: Node | Point;
  /** A missile flies from this node or cell. */
  readonly missile?: Node | Point;
  /** The node plays the frames of this look once. */
  readonly look?: string;
  /** The whole board fades in from `color`, or out to it. */
  readonly fade?: "in" | "out";
  /** Of the text, the particles, the missile and the fade. */
  readonly color?: string;
  /** Each kind of effect has a default of its own. */
  readonly seconds?: number;
}

const KEYS = new Set<string>([
  "text",
  "flash",
  "shake",
  "particles",
  "lunge",
  "missile",
  "look",
  "fade",
  "color",
  "seconds",
] satisfies (keyof Effect)[]);

/** Mistakes are reported with or without a view, so that a game plays the same either way. */
export function showEffect(tree: SceneTree, target: Node | Point | null, effect: Effect): void {
  tree.world.assertWritable(ROOT);
  if (typeof target !== "object" || typeof effect !== "object" || effect === null)
    throw new GridotError('effect takes a node, a cell or null, and then what to show: effect(this, { text: "Hi" })');
  for (const key in effect)
    if (!KEYS.has(key)) throw new GridotError(`an effect has no ${quote(key)}; ${suggest(key, KEYS)}`);
  if (effect.seconds !== undefined) assertSeconds(effect.seconds, "an effect");
  const recorder = cueTakerOf(tree);
  if (!recorder) return;
  // The script may go on to change its objects.
  const kept = (at: Node | Point): Spot => (tree.handles.owns(at) ? at.$serial : { x: at.x, y: at.y });
  const { lunge, missile } = effect;
  const copy = { ...effect, lunge: lunge && kept(lunge), missile: missile && kept(missile) };
  recorder.add({ type: "effect", target: target && kept(target), effect: copy });
}

export function beat(tree: SceneTree, seconds: number | undefined): void {
  tree.world.assertWritable(ROOT);
  if (seconds !== undefined) assertSeconds(seconds, "a beat");
  cueTakerOf(tree)?.add({ type: "beat", seconds });
}
