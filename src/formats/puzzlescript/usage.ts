// Where a game uses its names. A mistake about a name that nothing uses does not change the play.

import type { GameObject } from "./objects.ts";
import { type Sections, wordsIn } from "./sections.ts";

const NAME = /(?:(?!->)[^\s[\]|=])+/g;

/** The words of the rules and the win conditions, and those that the legend defines other names by. */
export function usedNames({ rules, winconditions, legend }: Sections): Set<string> {
  const meanings = legend.flatMap((line) => wordsIn(line, NAME).filter(({ text }) => text !== keyOf(line.text)));
  const words = [...rules, ...winconditions].flatMap((line) => wordsIn(line, NAME));
  return new Set([...words, ...meanings].map(({ text }) => text));
}

const keyOf = (line: string): string | undefined => /^\S[^\s=]*/.exec(line)?.[0].toLowerCase();

/** Whether a level could hold the object without the legend's help. */
export const hasGlyph = ({ name, aliases }: GameObject): boolean => name.text.length === 1 || aliases.length > 0;
