import { distance } from "fastest-levenshtein";

const SHOWN_LENGTH = 60;
const SHOWN_CHOICES = 12;

const CONTROLS = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const BEYOND_ASCII = /[^ -~]/;

/** Users' text with control characters made harmless, for a terminal. */
export function printable(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text;
  return text.replace(CONTROLS, (character) => (character === "\t" ? " " : "\ufffd"));
}

/** Users' text, cut short and in quotes, for a message. */
export function quote(text: string): string {
  return `"${printable(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text)}"`;
}

/** Advice for a message about an unknown word: the nearest known word, or else a list of the choices. */
export function suggest(word: string, known: Iterable<string>): string {
  const choices = [...known];
  const typed = word.slice(0, SHOWN_LENGTH).toLowerCase();
  const [nearest] = choices
    .map((choice) => ({ choice, edits: distance(typed, choice.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  if (!nearest) return "there are none to choose from";
  if (nearest.edits <= Math.max(2, typed.length / 3) || choices.length > SHOWN_CHOICES)
    return `did you mean ${quote(nearest.choice)}?`;
  return `use one of ${choices.map(quote).join(", ")}`;
}

/** `1,000,000`, without the start-up cost of Intl. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 box`, `2 boxes`. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : /(s|x|ch|sh)$/.test(noun) ? "es" : "s"}`;
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
