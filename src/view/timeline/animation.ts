// The animations that a timeline starts. Times are in milliseconds, and positions in cells.

import type { Point } from "../../base/direction.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { Colour } from "../pixel/art/colours.ts";

/** How a node, or the whole board, is drawn at one moment. */
export interface Pose {
  /** Added to its place. */
  x: number;
  y: number;
  /** The part of `x` that comes from a shake. */
  shake: number;
  scaleX: number;
  scaleY: number;
  rotation: number;
  opacity: number;
  /** Every pixel is multiplied by it. */
  tint?: Colour;
  /** Every pixel is mixed with it, as much as it is opaque. */
  flash?: Colour;
}

export const restingPose = (): Pose => ({ x: 0, y: 0, shake: 0, scaleX: 1, scaleY: 1, rotation: 0, opacity: 1 });

/** Stands for the whole board where a node's serial is wanted. */
export const BOARD = 0;

/** One straight part of a path. After a jump, a leg does not begin where the previous one ended. */
export type Leg = readonly [from: Point, to: Point];

/** Something that is drawn over the board: a text, or else a square `size` cells wide. */
export interface Spark extends Point {
  readonly color: Colour;
  readonly opacity: number;
  readonly size: number;
  readonly text?: string;
  /** The node that a text came from. */
  readonly serial?: number;
}

/** While one runs that `raises` its node, the node is drawn over all others. */
export type Animation = { readonly duration: number; readonly raises?: boolean } & (
  | { readonly type: "move"; readonly serial: number; readonly legs: readonly Leg[]; readonly isBackwards?: boolean }
  /** A tile comes into the cell at the end of its leg. */
  | { readonly type: "slide"; readonly layer: number; readonly leg: Leg }
  /** `change` is given the share of the duration that has passed. One that `stays` keeps its last pose until the next tick. */
  | {
      readonly type: "pose";
      readonly serial: number;
      readonly stays?: boolean;
      change(pose: Pose, share: number): void;
    }
  /** A node plays these frames once, in place of its own. */
  | { readonly type: "frames"; readonly serial: number; readonly appearance: Appearance }
  /** `isCalm` asks for reduced motion. */
  | { readonly type: "sparks"; at(share: number, isCalm: boolean): Spark[] }
  /** `{0}` in the message is the first of `args`. */
  | { readonly type: "banner"; readonly message: string; readonly args: readonly unknown[] }
  /** Ends all moves, so that every node is in its cell. */
  | { readonly type: "cut" }
);

export const between = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

export const lengthOf = ([from, to]: Leg): number => Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);

export const CUT: Animation = { type: "cut", duration: 0 };
