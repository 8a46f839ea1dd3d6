// PuzzleScript reads a win condition by its number of words. This turns one with stray words into what it makes of it.

import { quote } from "../../base/wording.ts";
import { wordsOf } from "../../rules/rewrite/language/words.ts";

/** Any other mistake stays in the text, for the rule compiler to report. */
export function cleanWin(text: string, warn: (message: string, at: number) => void): string {
  const words = wordsOf(text);
  const [, , on] = words;
  if (!on || words.length === 4) return text;
  const advice = words.length === 3 && on.text === "on" ? "put a name after it" : 'write one as "all target on crate"';
  warn(`${quote(text.slice(on.at))} is ignored, as a win condition has two words or four; ${advice}`, on.at);
  return text.slice(0, on.at).trimEnd();
}
