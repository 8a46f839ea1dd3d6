// Win conditions, and the events that a scene's `signals` name.

import { quote, suggest } from "../../../base/wording.ts";
import type { Name, Names } from "./names.ts";
import { ACTION, type Complain, DIRECTION_WORDS, moveOf, RULE_DIRECTIONS, wordsOf } from "./words.ts";

export interface WinCondition {
  readonly amount: "all" | "some" | "no";
  readonly subject: Name;
  readonly place: Name | undefined;
}

export const EVENT_TYPES = ["move", "cantmove", "create", "destroy", "action"] as const;

export interface TileEvent {
  readonly subject: Name;
  readonly type: (typeof EVENT_TYPES)[number];
  /** The movements that count; 0 alone for an event that is no movement. */
  readonly moves: readonly number[];
}

export function parseWin(text: string, names: Names, complain: Complain): WinCondition | undefined {
  const words = wordsOf(text);
  const [first, subjectWord, on, placeWord] = words;
  const amount = first?.text === "any" ? "some" : first?.text;
  const isAmount = amount === "all" || amount === "some" || amount === "no";
  if (!isAmount || (words.length !== 2 && (words.length !== 4 || on.text !== "on"))) {
    const stray = isAmount ? (on?.text === "on" ? words[4] : on) : first;
    complain('write a win condition as "no fruit", "some gold on chest" or "all target on crate"', stray?.at ?? 0);
    return undefined;
  }
  const subject = names.find(subjectWord, complain);
  const place = placeWord && names.find(placeWord, complain);
  return subject && (place || !placeWord) ? { amount, subject, place } : undefined;
}

/** A list such as "crate move left right, player cantmove". */
export function parseEvents(text: string, names: Names, complain: Complain): TileEvent[] {
  return [...text.matchAll(/\S.*?(?=,\s|$)/gs)].flatMap(({ 0: part, index }) => {
    const rest = part.replace(/^,\s+/, (comma) => " ".repeat(comma.length));
    return parseEvent(rest, names, (message, at) => complain(message, index + at)) ?? [];
  });
}

function parseEvent(text: string, names: Names, complain: Complain): TileEvent | undefined {
  const [subjectWord, verb, ...rest] = wordsOf(text);
  const subject = subjectWord && names.find(subjectWord, complain);
  const type = EVENT_TYPES.find((known) => known === verb?.text);
  if (!type) complain(`say what happens to the tile; ${suggest(verb?.text ?? "", EVENT_TYPES)}`, verb?.at ?? 0);
  if (!subject || !type) return undefined;
  const isMovement = type === "move" || type === "cantmove";
  const directions = rest.flatMap(({ text, at }) => {
    if (!isMovement) complain(`${quote(type)} has no direction; drop ${quote(text)}`, at);
    else if (!DIRECTION_WORDS.has(text))
      complain(`${quote(text)} is no direction; ${suggest(text, DIRECTION_WORDS.keys())}`, at);
    return DIRECTION_WORDS.get(text) ?? [];
  });
  if (type === "action") return { subject, type: "move", moves: [ACTION] };
  return {
    subject,
    type,
    moves: isMovement ? (directions.length > 0 ? directions : RULE_DIRECTIONS).map(moveOf) : [0],
  };
}
