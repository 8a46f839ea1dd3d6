// A PuzzleScript file as the lines of each section, without their comments.

import { quote } from "../../base/wording.ts";
import { type Complain, forkMistake, type Word, wordsOf } from "../../rules/rewrite/language/words.ts";
import type { Line, Source } from "../text/source.ts";

const HEADINGS = ["objects", "legend", "sounds", "collisionlayers", "rules", "winconditions", "levels"] as const;
const FORK_HEADINGS = ["tags", "mappings"];
const UNDERLINE = /^=[=\s]*$/;
/** A message runs to the end of its line, brackets and all. */
const MESSAGE_START: Partial<Record<Section, RegExp>> = {
  rules: /(?:^|[\s\]>])message(?:\s|$)/i,
  levels: /^\s*message/i,
};

/** In these sections, PuzzleScript ignores what follows a comment on its line. */
const ENDS_AT_COMMENT: readonly Section[] = ["prelude", "rules", "winconditions", "levels"];

export type Section = "prelude" | (typeof HEADINGS)[number];

/** Each line is trimmed, and has spaces where comments stood. `blanks` is 0 unless a blank line separates it from the one before. */
export type Sections = Record<Section, Line[]> & {
  /** Where each heading is, or the file's end if it has none. */
  headingAt(section: Section): number;
};

/** A line's words, with their offsets in the file. */
export const wordsIn = ({ text, start }: Line, pattern?: RegExp): Word[] =>
  wordsOf(text, pattern).map((word) => ({ ...word, at: start + word.at }));

/** Offsets given to `complain` are in the file. */
export function readSections(source: Source, complain: Complain): Sections {
  const lines = Object.fromEntries(["prelude", ...HEADINGS].map((name) => [name, [] as Line[]])) as Record<
    Section,
    Line[]
  >;
  const headings = new Map<Section, number>();
  const comments = { depth: 0 };
  let section: Section | undefined = "prelude";
  let blanks = 0;
  let isUnderlined = false;
  for (const whole of source.lines()) {
    if (comments.depth === 0) blanks += whole.blanks;
    let line: Line = { ...withoutComments(whole, comments, section && MESSAGE_START[section]), blanks };
    if (line.text === "") continue;
    if (section && ENDS_AT_COMMENT.includes(section)) line = upToComment(line, source, complain);
    const word = line.text.toLowerCase();
    // A row of a level may spell anything.
    const heading: Section | undefined = section === "levels" ? undefined : HEADINGS.find((name) => name === word);
    if (heading) {
      section = heading;
      headings.set(heading, line.start);
    } else if (FORK_HEADINGS.includes(word) && section !== "levels" && (isUnderlined || section === "prelude")) {
      complain(forkMistake(`the section ${quote(line.text)}`), line.start);
      section = undefined;
    } else if (section !== "levels" && /^===+\s*[^=\s]/.test(word)) {
      complain('this line is ignored, as it begins with a row of "="', line.start, true);
    } else if (section && (!UNDERLINE.test(word) || (section === "levels" && lines.levels.length > 0))) {
      lines[section].push(line);
      blanks = 0;
    }
    isUnderlined = UNDERLINE.test(word) && section !== undefined && lines[section].length > 0;
  }
  return { ...lines, headingAt: (name) => headings.get(name) ?? source.text.trimEnd().length };
}

/** A comment before a rule's arrow is a mistake in PuzzleScript, and is just skipped here. */
function upToComment(line: Line, source: Source, complain: Complain): Line {
  const at = source.text.slice(line.start, line.end).indexOf("(");
  if (line.text[at] !== " " || line.text.indexOf("->") > at) return line;
  const rest = line.text.slice(at).trimStart();
  complain(`${quote(rest)} is ignored, as it follows a comment; put the comment last`, line.end - rest.length, true);
  const text = line.text.slice(0, at).trimEnd();
  return { ...line, text, end: line.start + text.length };
}

/** Comments are in round brackets, and nest. */
function withoutComments(line: Line, comments: { depth: number }, message: RegExp | undefined): Line {
  let text = "";
  for (const { 0: piece, index } of line.text.matchAll(/[()]|[^()]+/g)) {
    const isComment = comments.depth > 0 || piece === "(" || piece === ")";
    if (piece === "(") comments.depth++;
    else if (piece === ")" && comments.depth > 0) comments.depth--;
    else if (!isComment && message?.test(piece)) {
      text += line.text.slice(index);
      break;
    }
    text += isComment ? " ".repeat(piece.length) : piece;
  }
  const start = line.start + text.length - text.trimStart().length;
  return { ...line, text: text.trim(), start, end: start + text.trim().length };
}
