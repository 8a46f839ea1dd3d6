import { Refusal } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import type { InputEvent } from "../../tree/nodes/node.ts";
import type { SceneTree } from "../../tree/tree.ts";
import type { Report } from "../json/shapes.ts";
import type { SceneData } from "../schema.ts";
import type { Action, ArgumentData } from "./action.ts";

/** Input lines that mean the same in every game. */
export const HISTORY_COMMANDS = ["undo", "redo", "back", "restart"] as const;

const ARROWS = { left: ["ArrowLeft"], right: ["ArrowRight"], up: ["ArrowUp"], down: ["ArrowDown"] };

export function compileActions(input: SceneData["input"] = ARROWS, report: Report): Action[] {
  return Object.entries(input).map(([name, given]) => {
    if (!/^[^\s|+#]+$/.test(name) || [...HISTORY_COMMANDS, "wait"].includes(name.toLowerCase()))
      report(["input", name], `an action cannot be named ${quote(name)}; use one word that Gridot has no use for`);
    return Array.isArray(given) ? { name, keys: given, args: [] } : { name, keys: [], args: [], ...given };
  });
}

/** `attack ATTACKER|TARGET`. */
export function usage({ name, args }: Action): string {
  return `${name} ${args.map((argument) => argument.name.toUpperCase()).join("|")}`.trim();
}

/** The event that a typed action means, whatever its letter case. */
export function checkedEvent(actions: readonly Action[], typed: string, args: readonly string[]): InputEvent {
  const lower = String(typed).toLowerCase();
  const action = actions.find(({ name }) => name === typed) ?? actions.find(({ name }) => name.toLowerCase() === lower);
  if (!action) {
    const names = actions.map(({ name }) => name);
    throw new Refusal(`unknown action ${quote(String(typed))}; ${suggest(lower, names)}`);
  }
  if (args.length !== action.args.length || args.some((arg) => arg === "" || arg.includes("\n")))
    throw new Refusal(`${quote(action.name)} is written ${quote(usage(action))}`);
  return { action: action.name, args };
}

/** The values that an argument can have now, if they can be listed. */
export function argumentChoices({ choices, group }: ArgumentData, tree: SceneTree): readonly string[] {
  return choices ?? (group === undefined ? [] : tree.getNodesInGroup(group).map((node) => node.name));
}

export function listChoices(actions: readonly Action[], tree: SceneTree): InputEvent[] {
  return actions.flatMap(({ name, args }) => {
    let lists: string[][] = [[]];
    for (const argument of args) {
      const values = argumentChoices(argument, tree);
      lists = lists.flatMap((list) => values.map((value) => [...list, value]));
    }
    return lists.map((list) => ({ action: name, args: list }));
  });
}
