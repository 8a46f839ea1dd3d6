import { GridotError, messageOf, Refusal } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import type { Node } from "../../tree/nodes/node.ts";
import type { GivenEvent } from "../../tree/tick/tick-input.ts";
import type { SceneTree } from "../../tree/tree.ts";
import type { Action } from "./action.ts";
import { checkedEvent, readEvent } from "./actions.ts";

const CACHED_LINES = 65_536;

/** Reads the actions that scripts list in `_legalActions`. */
export class ActionList {
  private readonly cache = new Map<string, GivenEvent>();

  constructor(private readonly actions: readonly Action[]) {}

  /** What all such nodes list, each action once. Undefined while no node in the tree has the method. */
  read(tree: SceneTree): GivenEvent[] | undefined {
    tree.world.isListingActions = true;
    try {
      const lists = tree.hooks.legalActions.ask((node) => this.eventsOf(node));
      return lists.length === 0 ? undefined : [...new Set(lists.length === 1 ? lists[0] : lists.flat())];
    } finally {
      tree.world.isListingActions = false;
    }
  }

  private eventsOf(node: Node): GivenEvent[] {
    const lines = node._legalActions?.();
    if (!Array.isArray(lines)) throw new GridotError('_legalActions must return an array of actions, such as ["left"]');
    return lines.map((line) => this.cache.get(line) ?? this.parse(line));
  }

  private parse(line: unknown): GivenEvent {
    if (typeof line !== "string")
      throw new GridotError('_legalActions must list each action as text, such as "left" or "mark 2|0"');
    try {
      const { action, args } = readEvent(line.trim());
      const event = checkedEvent(this.actions, action, args);
      if (this.cache.size < CACHED_LINES) this.cache.set(line, event);
      return event;
    } catch (error) {
      // The mistake is the script's, and must not pass for a refusal of the player's input.
      throw error instanceof Refusal
        ? new GridotError(`_legalActions lists ${quote(line)}: ${messageOf(error)}`)
        : error;
    }
  }
}
