import { GridotError } from "../../base/errors.ts";
import type { SceneTree } from "../tree.ts";

/** The tree whose tick is running, so that `new` knows where to make a node. Null between ticks. */
export const running: { tree: SceneTree | null } = { tree: null };

export function runningTree(className: string): SceneTree {
  if (!running.tree?.world.open)
    throw new GridotError(`new ${className}() works only inside a tick; call it from a script or a system`);
  return running.tree;
}
