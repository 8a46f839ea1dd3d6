// Tries inputs without playing them. A rule that reads the tick may do later what it does not do now.

import { isHoldable } from "../input/held.ts";
import type { InputEvent } from "../nodes/node.ts";
import type { SceneTree } from "../tree.ts";
import { NO_INPUT, type TickInput, tickInput } from "./tick-input.ts";

function probe({ world, runner }: SceneTree, input: TickInput) {
  const before = world.tickWasRead;
  world.tickWasRead = false;
  try {
    return { outcome: runner.probe(input), readsTick: world.tickWasRead as boolean };
  } finally {
    world.tickWasRead ||= before;
  }
}

/** False only if the game refuses `event`, or is certain to go on after it just as it would without it. */
export function mayMatter(tree: SceneTree, event: InputEvent): boolean {
  const { outcome, readsTick } = probe(tree, tickInput([event]));
  return outcome === "changed" || (outcome === "same" && readsTick);
}

/** True only if it is certain that no input, and no passing of ticks, will ever change anything. */
export function isAtRest(tree: SceneTree): boolean {
  const { blueprint, runner } = tree;
  const isIdle = (input: TickInput): boolean => {
    const { outcome, readsTick } = probe(tree, input);
    return outcome !== "changed" && !readsTick;
  };
  if (runner.isProbing || !blueprint.listsEveryInput || !isIdle(NO_INPUT)) return false;
  const choices = blueprint.choices(tree);
  return (
    choices.every((event) => isIdle(tickInput([event]))) &&
    !blueprint.actions.some((action) => isHoldable(tree, action))
  );
}
