import { GridotError, type Place, type Problem } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped } from "../../base/wording.ts";
import type { LevelData, ReadLevel, TextFormat } from "../level.ts";

/** A stretch of a file, as offsets into its text. */
export interface Span {
  start: number;
  end: number;
}

/** A line that is not blank. `text` keeps its indent, but no white space at its end. */
export interface Line extends Span {
  text: string;
  /** The number of blank lines directly above it, at most 2. */
  blanks: number;
}

/** One row of a map, in the game's glyphs. */
export interface Row extends Span {
  glyphs: string;
  /** Each glyph's distance from `start`, where that is not simply its x. */
  offsets?: ArrayLike<number>;
}

/** Where a level's parts stand in its file. */
export interface Layout {
  map: Row[];
  target?: Row[];
  title?: Span;
  solution?: Span;
  progress?: Span;
  /** A board file's two numbers. */
  size?: [Span, Span];
  /** An SLC level's opening tag. */
  tag?: Span;
  /** In a collection, all the text of this one level: its heading, rows, notes and stored games. */
  whole?: Span;
}

export interface ParsedLevel extends ReadLevel {
  layout: Layout;
}

/** Lines of text in one place; enough for a solution of `LIMITS.ticks` moves at 50 a line. */
const TEXT_LINES = 200_000;
const LINE_FEED = 10;
const RETURN = 13;
const NON_BLANK = /\S[^\r\n]*/g;

export const SIDE_LIMIT = `the limit of ${grouped(LIMITS.boardSide)} x ${grouped(LIMITS.boardSide)} cells`;

/** A file's text. Readers work in offsets and never split it whole, which would take seconds for a large one. */
export class Source {
  /** The offset after any BOM. */
  readonly start: number;
  private readonly counted = { offset: 0, line: 1 };

  constructor(
    readonly text: string,
    readonly file: string,
  ) {
    this.start = text.startsWith("\ufeff") ? 1 : 0;
  }

  /** The first line that is not blank, from the start or the end of a line on. */
  lineFrom(offset: number): Line | undefined {
    const { text } = this;
    NON_BLANK.lastIndex = offset;
    const match = NON_BLANK.exec(text);
    if (!match) return undefined;
    const start = Math.max(offset, this.lineStart(match.index));
    let breaks = 0;
    for (let at = offset; at < start && breaks < 3; at++) if (this.endsLine(at)) breaks++;
    const end = match.index + match[0].trimEnd().length;
    return { text: text.slice(start, end), start, end, blanks: Math.max(0, breaks - 1) };
  }

  *lines(start = this.start, end = this.text.length): Generator<Line, undefined> {
    let count = 0;
    for (let line = this.lineFrom(start); line && line.start < end; line = this.lineFrom(line.end)) {
      this.limitText(++count, line);
      yield line;
    }
  }

  /** Throws if `count` lines of text in a row are past the limit. */
  limitText(count: number, line: Line): void {
    if (count > TEXT_LINES)
      throw this.error(`this text is past the limit of ${grouped(TEXT_LINES)} lines around a level`, line.start);
  }

  /** Counts lines from the previous call's offset, which is usually near. */
  place(offset: number): Place {
    const { counted } = this;
    if (offset < counted.offset) counted.line -= this.breaksIn(offset, counted.offset);
    else counted.line += this.breaksIn(counted.offset, offset);
    counted.offset = offset;
    return { file: this.file, line: counted.line, column: offset - this.lineStart(offset) + 1 };
  }

  lineStart(offset: number): number {
    let start = offset;
    while (start > this.start && !this.endsLine(start - 1)) start--;
    return start;
  }

  lineEnd(offset: number): number {
    return offset + this.text.slice(offset).search(/[\r\n]|$/);
  }

  problem(message: string, offset: number): Problem {
    return { ...this.place(offset), message };
  }

  error(message: string, offset: number): GridotError {
    return new GridotError([this.problem(message, offset)]);
  }

  private breaksIn(start: number, end: number): number {
    let breaks = 0;
    for (let at = start; at < end; at++) if (this.endsLine(at)) breaks++;
    return breaks;
  }

  private endsLine(offset: number): boolean {
    const code = this.text.charCodeAt(offset);
    return code === LINE_FEED || (code === RETURN && this.text.charCodeAt(offset + 1) !== LINE_FEED);
  }
}

export function throwProblems(problems: readonly Problem[]): void {
  if (problems.length > 0) throw new GridotError(problems.slice(0, LIMITS.problems));
}

export type Details = Pick<LevelData, "title" | "author" | "notes" | "solution" | "progress">;

export function rectangle(rows: readonly Row[], filler: string): string[] {
  const width = Math.max(...rows.map((row) => row.glyphs.length));
  return rows.map((row) => row.glyphs.padEnd(width, filler));
}

/** Puts a level together. Short rows are padded with `filler`. Empty and garbled details are left out. */
export function assemble(
  source: Source,
  format: TextFormat,
  details: Details,
  layout: Layout,
  filler = " ",
): ParsedLevel {
  const data: LevelData = {
    version: 1,
    ...Object.fromEntries(Object.entries(details).filter(([, value]) => value && !value.includes("\ufffd"))),
    map: rectangle(layout.map, filler),
    ...(layout.target && { target: rectangle(layout.target, filler) }),
  };
  return { data, format, layout, locate: (path) => source.place(offsetOf(layout, path)) };
}

function offsetOf(layout: Layout, [key, y, x]: readonly (string | number)[]): number {
  if (key === "title" || key === "solution" || key === "progress") return (layout[key] ?? layout.map[0]).start;
  const rows = (key === "target" && layout.target) || layout.map;
  const row = rows[Number(y)] ?? rows[0];
  if (typeof x !== "number") return row.start;
  return x < row.glyphs.length ? row.start + (row.offsets?.[x] ?? x) : row.end;
}
