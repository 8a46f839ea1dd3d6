// Win conditions, and the events that a scene's `signals` name.

import { quote, suggest } from "../../../base/wording.ts";
import type { Name, Names } from "./names.ts";
import { ACTION, type Complain, moveOf, WAYS, WAYS_OF, wordsOf } from "./words.ts";

export interface WinCondition {
  readonly amount: "all" | "some" | "no";
  readonly subject: Name;
  readonly place: Name | undefined;
}

export const HAPPENINGS = ["move", "cantmove", "create", "destroy", "action"] as const;

export interface TileEvent {
  readonly subject: Name;
  readonly happening: (typeof HAPPENINGS)[number];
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
  const [subjectWord, verb, ...directions] = wordsOf(text);
  const subject = subjectWord && names.find(subjectWord, complain);
  const happening = HAPPENINGS.find((known) => known === verb?.text);
  if (!happening) complain(`say what happens to the tile; ${suggest(verb?.text ?? "", HAPPENINGS)}`, verb?.at ?? 0);
  if (!subject || !happening) return undefined;
  const isMovement = happening === "move" || happening === "cantmove";
  const ways = directions.flatMap(({ text, at }) => {
    if (!isMovement) complain(`${quote(happening)} has no direction; drop ${quote(text)}`, at);
    else if (!WAYS_OF.has(text)) complain(`${quote(text)} is no direction; ${suggest(text, WAYS_OF.keys())}`, at);
    return WAYS_OF.get(text) ?? [];
  });
  if (happening === "action") return { subject, happening: "move", moves: [ACTION] };
  return { subject, happening, moves: isMovement ? (ways.length > 0 ? ways : WAYS).map(moveOf) : [0] };
}
