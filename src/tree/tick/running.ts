import { GridotError } from "../../base/errors.ts";
import type { SceneTree } from "../tree.ts";

export const running = {
  /** The tree whose tick is running, so that `new` knows where to make a node. Null between ticks. */
  tree: null as SceneTree | null,
  /** How often scripts' loops have gone round since the last tick began or ended. */
  rounds: 0,
};

export function runningTree(className: string): SceneTree {
  if (!running.tree?.world.open)
    throw new GridotError(`new ${className}() works only inside a tick; call it from a script or a system`);
  return running.tree;
}
