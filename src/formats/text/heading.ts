import type { Details, Line, Span } from "./source.ts";

/** A piece of text and where it stands. */
export interface TextSpan extends Span {
  text: string;
}

export interface KeyedLine {
  key: string;
  value: TextSpan;
}

const KEY = /^[\s;]*([a-z][a-z _-]{0,24}):/i;
const COMMENT_MARK = /^\s*(?:;+|\/\/+|::|#+(?=\s))?\s*/;
const NOTE_KEY = /^(?:comment|note|description)s?$/;

const tail = (line: Line, skipped: number): TextSpan => {
  const text = line.text.slice(skipped).trimStart();
  return { text, start: line.end - text.length, end: line.end };
};

/** Splits a line such as `Author: Ann`. The key comes in lower case. */
export function keyed(line: Line): KeyedLine | undefined {
  const match = KEY.exec(line.text);
  return match ? { key: match[1].trim().toLowerCase(), value: tail(line, match[0].length) } : undefined;
}

export const isNoteKey = (key: string): boolean => NOTE_KEY.test(key);

/** A line without the `;` or `//` that marks it as a comment. */
export const unmarked = (line: Line): TextSpan => tail(line, COMMENT_MARK.exec(line.text)?.[0].length ?? 0);

/** Whether text is more than a rule such as `=====`. */
export const hasWords = (text: string): boolean => /[^\s\-=*#_~+.%]/.test(text);

/** Reads the lines above a board file's size or a maze: a title, then notes, and any `Title:`, `Author:` or `Note:`. */
export function readHeading(lines: readonly Line[]): { details: Details; title?: Span } {
  const notes: string[] = [];
  let title = lines.map(keyed).find((entry) => entry?.key === "title")?.value;
  let author: string | undefined;
  for (const line of lines) {
    const entry = keyed(line);
    const plain = unmarked(line);
    if (entry?.key === "title" && entry.value.start === title?.start) continue;
    if (entry?.key === "author") author = entry.value.text;
    else if (entry && isNoteKey(entry.key)) notes.push(entry.value.text);
    else if (!hasWords(plain.text)) continue;
    else if (title) notes.push(plain.text);
    else title = plain;
  }
  return { details: { title: title?.text, author, notes: notes.join("\n") }, title };
}
