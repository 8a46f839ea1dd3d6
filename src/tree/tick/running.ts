import { GridotError } from "../../base/errors.ts";
import type { Constants } from "../constants/constants.ts";
import type { SceneTree } from "../tree.ts";

export const running = {
  /** The tree whose tick is running, so that `new` knows where to make a node. Null between ticks. */
  tree: null as SceneTree | null,
  /** The work done since the last tick began or ended: the rounds of scripts' loops, and what `countWork` adds. */
  rounds: 0,
  /** What collects the variables that functions capture, while scripts load or systems are bound. */
  constants: null as Constants | null,
};

/** Charges a call that visits many cells or nodes to the tick's limit, so that an endless loop of them ends soon. */
export function countWork(rounds: number): void {
  running.rounds += rounds;
}

export function runningTree(className: string): SceneTree {
  if (!running.tree?.world.open)
    throw new GridotError(`new ${className}() works only inside a tick; call it from a script or a system`);
  return running.tree;
}
