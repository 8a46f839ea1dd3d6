// Parses the text of one rule.

import type { Direction } from "../../../base/direction.ts";
import { quote, suggest } from "../../../base/wording.ts";
import { type Name, type Names, nameOfKind } from "./names.ts";
import { type Complain, DIRECTION_WORDS, forkMistake, isForkWord, MOVES, type Word, wordsOf } from "./words.ts";

/** A name in a cell, with the word before it: a movement, "no", "random", or "". */
export interface Term {
  readonly prefix: string;
  readonly name: Name;
  readonly at: number;
}

/** Null is an ellipsis. */
export type Cell = readonly Term[] | null;
export type Pattern = readonly Cell[];

export interface Commands {
  readonly words: Set<string>;
  readonly signals: string[];
  message?: string;
}

export interface WrittenRule {
  /** Those of "+", "late", "rigid" and "random" that it begins with. */
  readonly marks: Set<string>;
  readonly directions: Direction[];
  readonly left: Pattern[];
  /** Empty if the rule only gives commands. */
  readonly right: Pattern[];
  readonly commands: Commands;
}

const MARKS = ["+", "late", "rigid", "random"];
const COMMANDS = ["again", "cancel", "checkpoint", "restart", "win"];
const SOUND = /^sfx(\d|10)$/;
const PREFIXES = new Set([
  ...MOVES,
  ...DIRECTION_WORDS.keys(),
  ..."> < ^ v moving parallel perpendicular randomdir random no".split(" "),
]);
export const RULE_WORD = /(?<=^\s*)\+|->|[[\]|]|(?:(?!->)[^\s[\]|])+/g;
const EXAMPLE = "[ > player | crate ] -> [ > player | > crate ]";

export const isCommand = (word: string): boolean => COMMANDS.includes(word) || SOUND.test(word);

/** Whether a word says something of the name after it. */
export const isPrefix = (word: string): boolean => PREFIXES.has(word);

/** Whether a word has a meaning only inside a pattern. */
export const isPatternWord = (word: string, names: Names): boolean =>
  names.has(word) || PREFIXES.has(word) || ["]", "|", "..."].includes(word);

/** Returns nothing if the rule has a mistake. */
export function parseRule(text: string, names: Names, complain: Complain): WrittenRule | undefined {
  return new RuleReader(text, names, complain).read();
}

/** An arrow inside a pattern is ignored, if the rule has a proper one. */
function withoutInnerArrows(words: Word[]): Word[] {
  let isInside = false;
  const kept = words.filter(({ text }) => {
    if (text === "[" || text === "]") isInside = text === "[";
    return !isInside || text !== "->";
  });
  return kept.some(({ text }) => text === "->") ? kept : words;
}

class RuleReader {
  private readonly words: Word[];
  private next = 0;
  private isValid = true;
  private readonly rule: WrittenRule = {
    marks: new Set(),
    directions: [],
    left: [],
    right: [],
    commands: { words: new Set(), signals: [] },
  };

  constructor(
    private readonly text: string,
    private readonly names: Names,
    private readonly complain: Complain,
  ) {
    this.words = withoutInnerArrows(wordsOf(text, RULE_WORD));
  }

  read(): WrittenRule | undefined {
    const { rule, words } = this;
    const arrow = words.find((word) => word.text === "->");
    if (!arrow || !words.some((word) => word.text === "[")) {
      const fork = words.find((word) => isForkWord(word.text));
      this.fail(
        fork ? forkMistake(quote(fork.text)) : `a rule needs a pattern and an arrow, as in ${EXAMPLE}`,
        fork?.at ?? 0,
      );
      return undefined;
    }
    while (words[this.next].text !== "[" && words[this.next] !== arrow) this.readModifier(words[this.next++]);
    let side = rule.left;
    while (this.next < words.length) {
      const word = words[this.next++];
      // A "[" directly before the arrow is ignored.
      if (word.text === "[" && words[this.next] === arrow) continue;
      if (word.text === "[") side.push(this.readPattern(word));
      else if (word === arrow) side = rule.right;
      else if (word.text === "->") this.fail("a rule has one arrow; start the next rule on a line of its own", word.at);
      else if (!this.readCommand(word)) this.skipStray(word);
    }
    if (rule.left.length === 0) this.fail(`a rule needs a pattern before its arrow, as in ${EXAMPLE}`, arrow.at);
    return this.isValid ? rule : undefined;
  }

  private readonly fail: Complain = (...mistake) => {
    this.isValid = false;
    this.complain(...mistake);
  };

  private readModifier({ text, at }: Word): void {
    const directions = DIRECTION_WORDS.get(text);
    if (directions) this.rule.directions.push(...directions);
    else if (text === "+" && this.next > 1) this.fail('"+" comes once, as the first thing in a rule', at);
    else if (MARKS.includes(text)) this.rule.marks.add(text);
    else if (isForkWord(text)) this.fail(forkMistake(quote(text)), at);
    else if (this.names.has(text)) this.fail(`${quote(text)} belongs in a cell; put it between [ and ]`, at);
    else
      this.fail(`a rule cannot begin with ${quote(text)}; ${suggest(text, [...MARKS, ...DIRECTION_WORDS.keys()])}`, at);
  }

  private readPattern(opening: Word): Pattern {
    const cells: Cell[] = [];
    for (;;) {
      cells.push(this.readCell());
      const end = this.words[this.next]?.text;
      if (end === "|" || end === "]") this.next++;
      else this.fail('this "[" is never closed; add a "]"', opening.at);
      if (end !== "|") return cells;
    }
  }

  private readCell(): Cell {
    const terms: Term[] = [];
    let ellipsis: Word | undefined;
    let prefix: Word | undefined;
    for (let word = this.words[this.next]; word && !/^([[\]|]|->)$/.test(word.text); word = this.words[this.next]) {
      this.next++;
      if (PREFIXES.has(word.text) && !(prefix && this.names.has(word.text))) {
        if (prefix) this.fail(`a name takes one word before it; drop ${quote(prefix.text)} or this one`, word.at);
        prefix = word;
      } else if (word.text === "...") ellipsis = word;
      else if (this.names.has(word.text) || !this.readCommand(word)) {
        terms.push(...this.termsOf(prefix?.text ?? "", word));
        prefix = undefined;
      }
    }
    // In a pattern that is never closed, that is the mistake to tell.
    if (prefix && this.next < this.words.length)
      this.fail(`${quote(prefix.text)} needs a name after it, as in "${prefix.text} crate"`, prefix.at);
    if (ellipsis && terms.length > 0) this.fail('"..." takes a cell of its own; set it off with "|"', ellipsis.at);
    return ellipsis ? null : terms;
  }

  /** A set joined by "and" is short for all of its tiles. */
  private termsOf(prefix: string, word: Word): Term[] {
    const { at } = word;
    const name = this.names.find(word, this.fail);
    if (!name) this.isValid = false;
    if (name?.sort !== "all") return name ? [{ prefix, name, at }] : [];
    if (prefix === "no")
      this.fail(`"no" cannot take ${quote(name.text)}, which is joined by "and"; name its tiles`, at);
    return name.kinds.map((kind) => ({ prefix, name: nameOfKind(kind), at }));
  }

  private readCommand({ text, at }: Word): boolean {
    const { commands } = this.rule;
    if (isCommand(text)) commands.words.add(text);
    else if (text === "message") {
      commands.message = this.text.slice(at + text.length).trim();
      this.next = this.words.length;
    } else if (text === "emit") {
      const signal = /^\s+([\w-]+)(?!\S)/.exec(this.text.slice(at + text.length))?.[1];
      if (signal) commands.signals.push(signal);
      else this.fail('"emit" needs the name of a signal after it, as in "emit opened"', at);
      if (signal) this.next++;
    } else return false;
    return true;
  }

  /** Known words between patterns are ignored, as in PuzzleScript. */
  private skipStray({ text, at }: Word): void {
    if (isPatternWord(text, this.names)) return;
    if (isForkWord(text)) {
      this.fail(forkMistake(quote(text)), at);
      this.next = this.words.length;
    } else if (MARKS.includes(text)) this.fail(`${quote(text)} belongs at the start of a rule`, at);
    else this.fail(`${quote(text)} is no command; ${suggest(text, [...COMMANDS, "message", "emit", "sfx0"])}`, at);
  }
}
