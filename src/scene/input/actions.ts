import { Refusal } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import type { InputEvent } from "../../tree/nodes/node.ts";
import type { GivenEvent } from "../../tree/tick/tick-input.ts";
import type { SceneTree } from "../../tree/tree.ts";
import type { Report } from "../json/shapes.ts";
import type { SceneData } from "../schema.ts";
import type { Action, ArgumentData } from "./action.ts";

/** Input lines that mean the same in every game. */
export const HISTORY_COMMANDS = ["undo", "redo", "back", "restart"] as const;

const MOST_PARTS = 100;
const ARROWS = { left: ["ArrowLeft"], right: ["ArrowRight"], up: ["ArrowUp"], down: ["ArrowDown"] };
const CELL_ARGUMENTS = [{ name: "x" }, { name: "y" }];

export function compileActions(input: SceneData["input"] = ARROWS, report: Report): Action[] {
  return Object.entries(input).map(([name, given]) => {
    checkAction(name, given, report);
    if (Array.isArray(given)) return { name, keys: given, args: [] };
    return { name, keys: [], args: given.pointer ? CELL_ARGUMENTS : [], ...given };
  });
}

function checkAction(name: string, given: object, report: Report): void {
  if (!/^[^\s|+#]+$/.test(name) || [...HISTORY_COMMANDS, "wait"].includes(name.toLowerCase()))
    report(["input", name], `an action cannot be named ${quote(name)}; use one word that Gridot has no use for`);
  if ("pointer" in given && "args" in given)
    report(["input", name, "args"], 'a pointer action is given a cell; leave out "args"');
}

/** `attack ATTACKER|TARGET`. */
export function usage({ name, args }: Action): string {
  return `${name} ${args.map((argument) => argument.name.toUpperCase()).join("|")}`.trim();
}

/** The action that a typed word means, whatever its letter case. */
export function findAction(actions: readonly Action[], typed: string): Action | undefined {
  const lower = typed.toLowerCase();
  return actions.find(({ name }) => name === typed) ?? actions.find(({ name }) => name.toLowerCase() === lower);
}

export function firstWord(text: string): [word: string, rest: string] {
  const end = text.search(/[\s+]|$/);
  return [text.slice(0, end), text.slice(end).trim()];
}

/** Splits `ACTION ARG|ARG…`, without checking it. */
export function readEvent(text: string): InputEvent {
  const [action, rest] = firstWord(text);
  return { action, args: rest === "" ? [] : splitParts(rest, "|") };
}

export function splitParts(text: string, separator: string): string[] {
  const found = text.split(separator, MOST_PARTS + 1);
  if (found.length <= MOST_PARTS) return found.map((part) => part.trim());
  throw new Refusal(`past the limit of ${MOST_PARTS} actions or arguments on a line`);
}

/** The event that a typed action means. It refuses what the scene does not declare. */
export function checkedEvent(actions: readonly Action[], typed: string, args: readonly string[]): GivenEvent {
  const action = findAction(actions, String(typed));
  if (!action) return builtinEvent(actions, String(typed), args);
  const isWrong = (arg: string): boolean => (action.pointer ? !/^-?\d+$/.test(arg) : arg === "" || arg.includes("\n"));
  if (args.length !== action.args.length || args.some(isWrong))
    throw new Refusal(`${quote(action.name)} is written ${quote(usage(action))}`);
  return action.pointer ? pointerEvent(action.name, Number(args[0]), Number(args[1])) : { action: action.name, args };
}

function builtinEvent(actions: readonly Action[], typed: string, args: readonly string[]): GivenEvent {
  const word = typed.toLowerCase();
  if (word === "answer" && args.length <= 1) return { action: word, args, isBuiltin: true };
  if (word === "press" || word === "release") return keyEvent(actions, word, args);
  throw unknownAction(actions, typed);
}

function keyEvent(actions: readonly Action[], word: string, args: readonly string[]): GivenEvent {
  if (args.length !== 1) throw new Refusal(`${quote(word)} is written "${word} ACTION"`);
  const held = findAction(actions, args[0]);
  if (!held) throw unknownAction(actions, args[0]);
  if (held.args.length > 0) throw new Refusal(`${quote(held.name)} takes arguments, so it cannot be held`);
  return { action: word, args: [held.name], isBuiltin: true };
}

function unknownAction(actions: readonly Action[], typed: string): Refusal {
  const names = actions.map(({ name }) => name);
  return new Refusal(`unknown action ${quote(typed)}; ${suggest(typed, names)}`);
}

// The cell is frozen, since scripts are handed the same event each time.
const pointerEvent = (action: string, x: number, y: number): GivenEvent => ({
  action,
  args: [`${x}`, `${y}`],
  cell: Object.freeze({ x: x + 0, y: y + 0 }),
});

/** The values that an argument can have now, if they can be listed. */
export function argumentChoices({ choices, group }: ArgumentData, tree: SceneTree): readonly string[] {
  return choices ?? (group === undefined ? [] : tree.getNodesInGroup(group).map((node) => node.name));
}

/** Whether an action takes free text, so that its inputs cannot be listed. */
export const takesText = ({ pointer, args }: Action): boolean =>
  !pointer && args.some(({ choices, group }) => choices === undefined && group === undefined);

/** Every input that the player can give now, as far as they can be listed. */
export function listChoices(actions: readonly Action[], tree: SceneTree): GivenEvent[] {
  return actions.flatMap(({ name, args, pointer }) => {
    if (pointer) return tree.board.cells().map(({ x, y }) => pointerEvent(name, x, y));
    let lists: string[][] = [[]];
    for (const argument of args) {
      const values = argumentChoices(argument, tree);
      lists = lists.flatMap((list) => values.map((value) => [...list, value]));
    }
    return lists.map((list) => ({ action: name, args: list }));
  });
}
