// Cues tell a view what happens within a tick. They are not state, and are recorded only while a view is attached.

import type { Point } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import type { CellColumn } from "../../ecs/cell-column.ts";
import type { Column } from "../../ecs/column.ts";
import type { TickInput } from "../tick/tick-input.ts";
import type { SceneTree } from "../tree.ts";
import type { Effect } from "./effect.ts";
import type { TweenScript } from "./tween.ts";

/** The longest beat, effect or step of a tween, in seconds. */
const LONGEST_ANIMATION = 60;

export function assertSeconds(seconds: unknown, what: string): void {
  if (!(typeof seconds === "number" && seconds >= 0 && seconds <= LONGEST_ANIMATION))
    throw new GridotError(`${what} lasts from 0 to ${LONGEST_ANIMATION} seconds, not ${String(seconds)}`);
}

/** A node by its serial, which is the same in every copy of the game, or a cell. */
export type Spot = number | Point;

export type CuedEffect = Omit<Effect, "lunge" | "missile"> & { readonly lunge?: Spot; readonly missile?: Spot };

export type Cue =
  /** One write, with the value that it replaced. `place` is an entity or a cell. */
  | { readonly type: "write"; readonly column: Column | CellColumn; readonly place: number; readonly before: number }
  /** The writes that follow put this entity in a cell, and are not steps. */
  | { readonly type: "place"; readonly id: number; readonly to: Point }
  /** A tile of this layer went from one cell to the next. */
  | { readonly type: "slide"; readonly layer: number; readonly from: number; readonly to: number }
  /** Without `seconds`, it lasts until all that has begun has ended. */
  | { readonly type: "beat"; readonly seconds: number | undefined }
  /** What follows is a new scene, into which nothing slides. */
  | { readonly type: "cut" }
  /** What follows is shown over and over. */
  | { readonly type: "loop" }
  | { readonly type: "signal"; readonly signal: string; readonly id: number; readonly args: readonly unknown[] }
  | { readonly type: "effect"; readonly target: Spot | null; readonly effect: CuedEffect }
  | { readonly type: "tween"; readonly script: TweenScript };

/** Records the ticks of a game that is on screen. Probes and replayed ticks are not recorded. */
export interface Recorder {
  /** Before a tick's first write. */
  begin(): void;
  add(cue: Cue): void;
  /** Shows `cues` in place of the writes since the journal had the length `mark`. They must have the same result. */
  replace(mark: number, cues: readonly Cue[]): void;
  /** Only a preview has this. */
  endPreview?(): void;
  /** The writes since `begin` are about to be taken back. */
  cancel(): void;
  end(input: TickInput): void;
}

/** What takes a script's beats, effects and tweens just now, if anything does. */
export function cueTakerOf(tree: SceneTree): Pick<Recorder, "add"> | null {
  return tree.world.isBeginning ? openingOf(tree) : tree.recorder;
}

/** Apart from `cueTakerOf`, which would otherwise allocate for this closure in every headless call. */
const openingOf = ({ openingCues }: SceneTree): Pick<Recorder, "add"> => ({ add: (cue) => openingCues.push(cue) });
