// PuzzleScript plays rules with misplaced brackets and words. This turns such a rule into what PuzzleScript makes of it.

import { counted, quote } from "../../base/wording.ts";
import type { Names } from "../../rules/rewrite/language/names.ts";
import { isCommand, isPatternWord, isPrefix, RULE_WORD } from "../../rules/rewrite/language/parse.ts";
import { isForkWord, type Word, wordsOf } from "../../rules/rewrite/language/words.ts";
import { RULE_LIMITS } from "../../rules/rewrite/limits.ts";

type Warn = (message: string, at: number) => void;

/**
 * Returns the rule with spaces in place of the words that PuzzleScript ignores, so that offsets stay the same, or ""
 * if PuzzleScript leaves the rule out. Any other mistake stays in the text, for the rule compiler to report.
 */
export function cleanRule(text: string, names: Names, warn: Warn): string {
  if (!/[\p{L}\p{N}[]/u.test(text)) return leftOut("it has no pattern", 0, warn);
  const isRule = text.includes("[") && text.includes("->") && text.length <= RULE_LIMITS.length;
  return isRule ? new RuleCleaner(text, names, warn).clean() : text;
}

function leftOut(reason: string, at: number, warn: Warn): string {
  warn(`the rule is left out, as ${reason}`, at);
  return "";
}

class RuleCleaner {
  private readonly ignored: Word[] = [];
  /** The patterns on each side of the arrow, as cells of words. */
  private readonly sides: string[][][][] = [[]];
  /** The pattern that is being read, and its words so far. */
  private open: { cells: string[][]; words: Word[] } | undefined;
  /** Opening brackets less closing ones. */
  private depth = 0;
  private hasCommand = false;

  constructor(
    private readonly text: string,
    private readonly names: Names,
    private readonly warn: Warn,
  ) {}

  clean(): string {
    const { text, sides, warn } = this;
    const words = wordsOf(text, RULE_WORD);
    const first = words.findIndex((word) => word.text === "[");
    if (words.slice(0, first).some((word) => word.text === "->")) return text;
    const isLate = words.slice(0, first).some((word) => word.text === "late");
    for (let at = first; at < words.length; at++) {
      const word = words[at];
      if (word.text === "[" && this.open?.cells.at(-1)?.length) return text;
      if (word.text === "]" && this.depth === 0) return leftOut('this "]" closes nothing; drop it', word.at, warn);
      if ((word.text === "message" || word.text === "emit") && !(this.open && this.names.has(word.text))) {
        this.hasCommand = true;
        at = word.text === "emit" ? at + 1 : words.length;
      } else if (isLate && word.text === "randomdir") this.ignore(word, "a late rule runs after movement");
      else if (this.isUnknown(word) && !isPrefix(words[at - 1].text)) this.ignoreUnknown(word);
      else this.read(word);
    }
    const unclosed = this.open?.words ?? [];
    const [left, right = []] = sides;
    if (sides.length === 2 && unclosed.length > 0)
      warn('this "[" is never closed, so its pattern is ignored; add a "]"', unclosed[0].at);
    if (left.length !== right.length && (right.length > 0 || !this.hasCommand))
      return leftOut(
        `the left side has ${counted(left.length, "pattern")} and the right ${right.length}; make them equal`,
        0,
        warn,
      );
    const blank = (rule: string, { text, at }: Word): string =>
      rule.slice(0, at) + " ".repeat(text.length) + rule.slice(at + text.length);
    return [...this.ignored, ...unclosed].reduce(blank, text);
  }

  private read(word: Word): void {
    const { text } = word;
    const { sides, open, names } = this;
    const side = sides[sides.length - 1];
    this.depth += Number(text === "[") - Number(text === "]");
    if (isCommand(text) && !names.has(text)) this.hasCommand = true;
    else if (open) this.readInPattern(word, open, side);
    else if (text === "[") this.open = { cells: [[]], words: [word] };
    else if (text === "->") sides.push([]);
    else if (isPatternWord(text, names)) {
      // The partner of a doubled "[" counts as an empty pattern, which matches anywhere.
      if (text === "]") side.push([[]]);
      this.ignore(
        word,
        isCommand(text) ? "it is the name of an object here, not a command" : "it is outside a pattern",
      );
    }
  }

  private readInPattern(word: Word, open: NonNullable<RuleCleaner["open"]>, side: string[][][]): void {
    const { text } = word;
    const { cells, words } = open;
    const onLeft = this.sides.length === 2 ? this.sides[0][side.length]?.[cells.length - 1] : undefined;
    words.push(word);
    if (text === "]") {
      side.push(cells);
      this.open = undefined;
    } else if (text === "|") cells.push([]);
    else if (text === "[" || text === "->") this.ignore(word, "it is inside a pattern");
    else if (text === "..." && onLeft && !onLeft.includes(text)) this.ignore(word, "the left side has none here");
    else cells[cells.length - 1].push(text);
  }

  private isUnknown({ text }: Word): boolean {
    return !(text === "[" || text === "->" || isPatternWord(text, this.names) || isCommand(text) || isForkWord(text));
  }

  private ignoreUnknown(word: Word): void {
    this.names.find(word, (message, at) => this.warn(`this word is ignored: ${message}`, at));
    this.ignored.push(word);
  }

  private ignore(word: Word, reason: string): void {
    this.warn(`this ${quote(word.text)} is ignored, as ${reason}`, word.at);
    this.ignored.push(word);
  }
}
