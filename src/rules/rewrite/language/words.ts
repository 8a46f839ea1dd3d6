/** A word of a rule, in lower case, and how far into the rule's text it begins. */
export interface Word {
  readonly text: string;
  readonly at: number;
}

/** Takes a mistake, with its offset in the text being read. A mild one is what PuzzleScript only warns of. */
export type Complain = (message: string, at: number, isMild?: boolean) => void;

export const wordsOf = (text: string, pattern = /\S+/g): Word[] =>
  Array.from(text.matchAll(pattern), (found) => ({ text: found[0].toLowerCase(), at: found.index }));

/** What a tile may be about to do. A state stores the index; 0 is standing still. */
export const MOVES = ["stationary", "up", "down", "left", "right", "action"] as const;
export const ACTION = 5;

export type Way = "up" | "down" | "left" | "right";
export const WAYS: readonly Way[] = ["up", "down", "left", "right"];

/** The words that name directions, at the start of a rule or in a signal's event. */
export const WAYS_OF = new Map<string, readonly Way[]>([
  ...WAYS.map((way): [string, Way[]] => [way, [way]]),
  ["horizontal", ["left", "right"]],
  ["vertical", ["up", "down"]],
  ["orthogonal", WAYS],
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
