import { Refusal } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import type { Action } from "../scene/input/action.ts";
import { HISTORY_COMMANDS } from "../scene/input/actions.ts";
import type { InputEvent } from "../tree/nodes/node.ts";

const MOST_PARTS = 100;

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
  const wordEnd = line.search(/[\s+]|$/);
  const word = line.slice(0, wordEnd);
  const rest = line.slice(wordEnd).trim();
  const lower = word.toLowerCase();
  if (lower === "wait") {
    if (!/^\d*$/.test(rest)) throw new Refusal(`"wait" takes a whole number of ticks, not ${quote(rest)}`);
    return { kind: "wait", ticks: rest === "" ? 1 : Number(rest) };
  }
  if (HISTORY_COMMANDS.includes(lower as HistoryCommand)) {
    if (rest !== "") throw new Refusal(`${quote(lower)} stands alone on its line`);
    return { kind: "history", command: lower as HistoryCommand };
  }
  if (rest.startsWith("+") && !actions.some(({ name, args }) => name.toLowerCase() === lower && args.length > 0))
    return { kind: "tick", events: parts(line, "+").map((action) => ({ action: action.trim(), args: [] })) };
  return {
    kind: "tick",
    events: [{ action: word, args: rest === "" ? [] : parts(rest, "|").map((arg) => arg.trim()) }],
  };
}

function parts(text: string, separator: string): string[] {
  const found = text.split(separator, MOST_PARTS + 1);
  if (found.length <= MOST_PARTS) return found;
  throw new Refusal(`past the limit of ${MOST_PARTS} actions or arguments on a line`);
}

/** The line that `parseLine` reads as `event`. */
export function formatEvent({ action, args }: InputEvent): string {
  return args.length > 0 ? `${action} ${args.join("|")}` : action;
}
