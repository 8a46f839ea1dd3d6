import { Refusal } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import type { Action } from "../scene/input/action.ts";
import { findAction, firstWord, HISTORY_COMMANDS, readEvent, splitParts } from "../scene/input/actions.ts";
import type { InputEvent } from "../tree/nodes/node.ts";

type HistoryCommand = (typeof HISTORY_COMMANDS)[number];

/** What one line of input asks for. */
export type Line =
  | { kind: "nothing" }
  | { kind: "wait"; ticks: number }
  | { kind: "history"; command: HistoryCommand }
  | { kind: "tick"; events: InputEvent[] };

/** Reads `ACTION`, `ACTION ARG|ARG…`, `ACTION + ACTION`, `wait N` or a history command. */
export function parseLine(text: string, actions: readonly Action[]): Line {
  const line = text.trim();
  if (line === "" || line.startsWith("#")) return { kind: "nothing" };
  if (line.includes("\0")) throw new Refusal("this is not UTF-8 text; save it again as UTF-8");
  const [word, rest] = firstWord(line);
  const lower = word.toLowerCase();
  if (lower === "wait") {
    if (!/^\d*$/.test(rest)) throw new Refusal(`"wait" takes a whole number of ticks, not ${quote(rest)}`);
    return { kind: "wait", ticks: rest === "" ? 1 : Number(rest) };
  }
  if (HISTORY_COMMANDS.includes(lower as HistoryCommand)) {
    if (rest !== "") throw new Refusal(`${quote(lower)} stands alone on its line`);
    return { kind: "history", command: lower as HistoryCommand };
  }
  const action = findAction(actions, word);
  if (!action && lower === "answer") return { kind: "tick", events: [{ action: word, args: rest ? [rest] : [] }] };
  // An argument may have a "+" in it, so an action with arguments takes the whole line.
  const isWhole = action && action.args.length > 0 && !action.pointer;
  return { kind: "tick", events: (isWhole ? [line] : splitParts(line, "+")).map(readEvent) };
}

/** The line that `parseLine` reads as `event`. */
export function formatEvent({ action, args }: InputEvent): string {
  return args.length > 0 ? `${action} ${args.join("|")}` : action;
}
