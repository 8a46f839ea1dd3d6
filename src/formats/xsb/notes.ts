import { hasWords, isNoteKey, keyed, type TextSpan, unmarked } from "../text/heading.ts";
import type { Line, Source, Span } from "../text/source.ts";
import { commentEnd } from "./boards.ts";

/** One piece of text between boards. `field` is any other `Key: value`; `moves` have no label that says what they are. */
export interface Note extends TextSpan {
  kind: "plain" | "title" | "author" | "comment" | "field" | "solution" | "progress" | "moves";
  /** Whether a blank line stands above it. */
  apart: boolean;
}

export const NUMBERING = /^(?:level|maze|puzzle|no\.?)? ?#?\d+\.?$/i;
/** The SOK format's comments, which are for people who read the file itself. */
const FILE_COMMENT = /^\s*::/;
const MOVE_LINE = /^[lurd\d()[\]*\s]+$/i;
/** Words such as "Dull", "L2" and "R2D2" look like moves, but are titles unless a label says otherwise. */
const WORD = /^\s*[LURD](?=[lurd]*u)[lurd]{2,4}$|^.{0,20}\d$/;
export const SOLUTION_LABEL = /^[\s;]*(?:[a-z]+ ){0,2}solution\b/i;
const PROGRESS_LABEL = /^[\s;]*(?:snapshot|saved? ?game|progress|unfinished)\b/i;
const FIELD = /^(?:date|copyright|e-?mail|url|website|homepage|collection|set|difficulty|moves|pushes|time|solver)\b/;

const isMoves = (text: string) => MOVE_LINE.test(text) && /[lurd]/i.test(text);
const labelOf = (text: string) =>
  SOLUTION_LABEL.test(text) ? "solution" : PROGRESS_LABEL.test(text) ? "progress" : undefined;
export const holdsMoves = ({ kind }: Note): boolean => kind === "solution" || kind === "progress" || kind === "moves";

/** Reads the text between two boards, or between a board and an end of the file. */
export function readNotes(source: Source, { start, end }: Span): Note[] {
  const notes: Note[] = [];
  let commentUntil = 0;
  let label: Note["kind"] | undefined;
  for (const line of linesWithoutFileComments(source, start, end)) {
    if (line.start < commentUntil) continue;
    const closing = commentEnd(source, line);
    const note = closing ? commentBlock(source, line, closing) : readLine(line);
    commentUntil = closing?.end ?? 0;
    const last = notes.at(-1);
    const bare = !closing && isMoves(line.text);
    if (last && holdsMoves(last) && !note.apart && (bare || /^[\d\s]*[()][\d()\s]*$/.test(line.text.slice(0, 80)))) {
      last.text += note.text;
      last.end = note.end;
    } else if (bare && (label || start > source.start) && (label || !WORD.test(line.text))) {
      // The line above a stored game is its name, and no title.
      const name = last?.kind === "plain" && (label || !note.apart) && last.apart ? notes.pop() : undefined;
      if (label && !name && last && (last.kind === "plain" || last.kind === "field")) notes.pop();
      notes.push({ ...note, kind: label ?? "moves", apart: name?.apart ?? note.apart });
      label = undefined;
    } else {
      notes.push(note);
      if (note.kind === "plain" || labelOf(line.text) || note.kind !== "field") label = undefined;
      if (note.kind === "plain" || note.kind === "field") label = labelOf(line.text) ?? label;
    }
  }
  markRemarks(source, notes, start, end);
  return notes;
}

/** A blank line above a comment still divides the text around it. */
function* linesWithoutFileComments(source: Source, start: number, end: number): Generator<Line> {
  let blanks = 0;
  for (const line of source.lines(start, end)) {
    blanks += line.blanks;
    if (FILE_COMMENT.test(line.text)) continue;
    yield { ...line, blanks };
    blanks = 0;
  }
}

/**
 * In the SOK format a title is a line by itself, so several lines of prose are a remark. XSB files add two kinds of
 * heading with several lines: one with the level's number, and `;` lines that touch the board.
 */
function markRemarks(source: Source, notes: readonly Note[], start: number, end: number): void {
  const paragraphs: Note[][] = [];
  for (const note of notes)
    if (note.apart || paragraphs.length === 0) paragraphs.push([note]);
    else paragraphs[paragraphs.length - 1].push(note);
  for (const paragraph of paragraphs) {
    const plain = paragraph.filter(({ kind }) => kind === "plain");
    if (plain.length < 2 || plain.some(({ text }) => NUMBERING.test(text))) continue;
    const next = source.lineFrom(paragraph[paragraph.length - 1].end);
    const touchesBoard = (start > source.start && !paragraph[0].apart) || (next?.start === end && next.blanks === 0);
    const isMarked = source.text.slice(source.lineStart(plain[0].start), plain[0].start).trim() !== "";
    if (!(touchesBoard && isMarked)) for (const note of plain) note.kind = "comment";
  }
}

function readLine(line: Line): Note {
  const apart = line.blanks > 0;
  const entry = keyed(line);
  if (entry?.key === "title" || entry?.key === "author") return { ...entry.value, kind: entry.key, apart };
  if (entry && isNoteKey(entry.key)) return { ...entry.value, kind: "comment", apart };

  const label = labelOf(line.text) ?? (entry?.key === "moves" ? "moves" : undefined);
  const moves = line.text.slice(line.text.lastIndexOf(":") + 1).trimStart();
  if (label && isMoves(moves))
    return { text: moves, start: line.end - moves.length, end: line.end, kind: label, apart };

  const plain = unmarked(line);
  const isField = (entry && FIELD.test(entry.key)) || (label && line.text.includes(":"));
  if (!hasWords(plain.text)) return { ...plain, text: "", kind: "field", apart };
  return { ...plain, kind: isField ? "field" : "plain", apart };
}

function commentBlock(source: Source, line: Line, closing: Span): Note {
  const start = line.start + line.text.indexOf(":") + 1;
  const lines = source.text.slice(start, closing.start).split(/\r\n?|\n/);
  const kept = lines.filter((text, index) => index === 0 || !FILE_COMMENT.test(text));
  const text = kept.join("\n").trim().replace(/^; ?/gm, "");
  return { text, start, end: closing.end, kind: "comment", apart: line.blanks > 0 };
}
