// Tries inputs without playing them. A rule that reads the tick may do later what it does not do now.

import { isHoldable } from "../input/held.ts";
import type { InputEvent } from "../nodes/node.ts";
import type { SceneTree } from "../tree.ts";
import { NO_INPUT, type TickInput, tickInput } from "./tick-input.ts";

/** "same" only if the tick's number played no part; otherwise "later". A refusal is "refused" or "refused for now". */
function probe({ world, runner }: SceneTree, input: TickInput) {
  const before = world.tickWasRead;
  world.tickWasRead = false;
  try {
    const outcome = runner.probe(input);
    if (!world.tickWasRead || outcome === "changed") return outcome;
    return outcome === "same" ? "later" : "refused for now";
  } finally {
    world.tickWasRead ||= before;
  }
}

/** False only if the game refuses `input`, or is certain to go on after it just as it would without it. */
export function inputMayMatter(tree: SceneTree, input: TickInput): boolean {
  const outcome = probe(tree, input);
  return outcome === "changed" || outcome === "later";
}

export const mayMatter = (tree: SceneTree, event: InputEvent): boolean => inputMayMatter(tree, tickInput([event]));

/** True only if it is certain that no input, and no passing of ticks, will ever change anything. */
export function isAtRest(tree: SceneTree): boolean {
  const { blueprint, runner } = tree;
  const isIdle = (input: TickInput): boolean => ["same", "refused"].includes(probe(tree, input));
  if (runner.isProbing || !blueprint.listsEveryInput || !isIdle(NO_INPUT)) return false;
  const choices = blueprint.choices(tree);
  return (
    choices.every((event) => isIdle(tickInput([event]))) &&
    !blueprint.actions.some((action) => isHoldable(tree, action))
  );
}
