import type { Direction } from "../../../base/direction.ts";

/** A word of a rule, in lower case, with its offset in the rule's text. */
export interface Word {
  readonly text: string;
  readonly at: number;
}

/** Reports a mistake at an offset in the text being read. A warning does not stop the game from loading. */
export type Complain = (message: string, at: number, isWarning?: boolean) => void;

export const wordsOf = (text: string, pattern = /\S+/g): Word[] =>
  Array.from(text.matchAll(pattern), (found) => ({ text: found[0].toLowerCase(), at: found.index }));

/** The movements that a tile can be marked with. A state stores the index. */
export const MOVES = ["stationary", "up", "down", "left", "right", "action"] as const;
export const ACTION = 5;

/** In the order in which a rule tries them. */
export const RULE_DIRECTIONS: readonly Direction[] = ["up", "down", "left", "right"];

/** The words that name directions, at the start of a rule or in a signal's event. */
export const DIRECTION_WORDS = new Map<string, readonly Direction[]>([
  ...RULE_DIRECTIONS.map((direction): [string, Direction[]] => [direction, [direction]]),
  ["horizontal", ["left", "right"]],
  ["vertical", ["up", "down"]],
  ["orthogonal", RULE_DIRECTIONS],
]);

export const moveOf = (word: string): number => (MOVES as readonly string[]).indexOf(word);

/** Words that forks of PuzzleScript add to rules and win conditions. */
const FORK_WORDS = new Set(
  "goto gosub return subroutine link log quit status undo nosave global once border lclick rclick mclick reaction"
    .split(" ")
    .concat("mouse_left", "mouse_right", "mouse_drag", "wipe", "tween_length", "realtime_interval", "again_interval"),
);

export const isForkWord = (word: string): boolean => FORK_WORDS.has(word);

export const forkMistake = (word: string): string =>
  `${word} belongs to a fork of PuzzleScript, and Gridot reads only the original language; take it out`;
