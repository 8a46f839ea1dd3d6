import type { Problem } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { quote } from "../../base/wording.ts";
import { readHeading } from "../text/heading.ts";
import {
  assemble,
  type Line,
  type ParsedLevel,
  type Row,
  SIDE_LIMIT,
  type Source,
  type Span,
  throwProblems,
} from "../text/source.ts";

const SIZE_LINE = /^(\s*)(-?\d+)(\s*[x×,;]\s*|\s+)(-?\d+)(?:[,;]*$|\s+[^\w\s.*%])/i;
export const SEPARATOR = /^\s*[-–—]+$/;
export const STONES_ROW = /^[A-Za-z0-9*.#%]+$/;
const GLYPH = /[A-Za-z0-9*.#%]/g;
const STARTS_WITH_DASH = /^\s*[-–—]/;

interface Size {
  width: number;
  height: number;
  line: Line;
  spans: [Span, Span];
}

/** Reads the stone puzzle's board file: the size, the board's rows, a line `-`, and the target's rows. */
export function readBoard(source: Source): ParsedLevel {
  const heading: Line[] = [];
  let firstError: unknown;
  for (const line of source.lines()) {
    const size = sizeOn(line);
    const isRetry = firstError !== undefined;
    if (isRetry && !size) break;
    try {
      if (size) return readBelow(source, heading, size);
    } catch (error) {
      // A title such as "1, 2" may stand directly above the real size.
      if (isRetry) break;
      firstError = error;
    }
    heading.push(line);
  }
  const message = 'the size is missing; put the width and height, such as "7 3", on a line above the board';
  throw firstError ?? source.error(message, heading[0]?.start ?? source.start);
}

export function sizeOn(line: Line): Size | undefined {
  const match = SIZE_LINE.exec(line.text);
  if (!match) return undefined;
  const [, indent, width, between, height] = match;
  const first = line.start + indent.length;
  const second = first + width.length + between.length;
  const spans: Size["spans"] = [
    { start: first, end: first + width.length },
    { start: second, end: second + height.length },
  ];
  return { width: Number(width), height: Number(height), line, spans };
}

function readBelow(source: Source, heading: Line[], size: Size): ParsedLevel {
  const { width, height, spans } = size;
  if (Math.max(width, height) > LIMITS.boardSide) throw source.error(`this size is past ${SIDE_LIMIT}`, spans[0].start);
  if (Math.min(width, height) < 1) throw source.error("the width and height must be at least 1", spans[0].start);

  const lines: Line[] = [];
  for (const line of source.lines(size.line.end)) if (lines.push(line) > 2 * height + LIMITS.boardSide) break;
  const found = lines.findIndex(({ text }, y) => (y === height ? STARTS_WITH_DASH : SEPARATOR).test(text));
  const above = lines.slice(0, found < 0 ? height : Math.min(found, height));
  const below = found < 0 ? [] : lines.slice(found + 1);
  const last = lines.at(-1) ?? size.line;

  const problems: Problem[] = [];
  const complain = (message: string, offset: number) => problems.push(source.problem(message, offset));
  const rowCount = (part: string, count: number) =>
    `the ${part} has too ${count < height ? "few" : "many"} rows: ${count}, but the size says ${height} (the width comes first, then the height)`;
  const rowsOf = (part: Line[]) => part.map((line) => readRow(line, width, complain));

  const map = rowsOf(above);
  const boardRows = found < 0 ? above.length : found;
  if (boardRows !== height) complain(rowCount("board", boardRows), (lines[above.length] ?? last).start);
  if (found < 0)
    complain(
      `there is no target; after the board, add a line "-" and the target's rows`,
      (lines[height] ?? last).start,
    );

  const target = rowsOf(below.slice(0, height));
  const rest = below.slice(height);
  const targetRows = target.length + rest.filter(({ text }) => isBareRow(text, width)).length;
  if (rest.some(({ text }) => SIZE_LINE.test(text)) && rest.some(({ text }) => SEPARATOR.test(text)))
    complain("a board file holds one level; move the next one to a file of its own", rest[0].start);
  else if (found >= 0 && targetRows !== height) complain(rowCount("target", targetRows), (rest[0] ?? last).start);
  throwProblems(problems);

  const { details, title } = readHeading(heading);
  return assemble(source, "board", details, { map, target, title, size: spans });
}

/** Tells a surplus row from a remark under the target. */
const isBareRow = (text: string, width: number): boolean =>
  text.length === width && STONES_ROW.test(text) && !/[a-z]{3}/.test(text);

function readRow({ text, start }: Line, width: number, complain: (message: string, offset: number) => void): Row {
  const head = text.slice(0, width);
  if (head.length === width && STONES_ROW.test(head)) return { glyphs: head, start, end: start + width };

  const offsets: number[] = [];
  for (const { index } of text.matchAll(GLYPH)) if (offsets.push(index) > width) break;
  if (offsets.length !== width) {
    const stray = /[^A-Za-z0-9*.#%\s]/u.exec(head)?.[0];
    const count = offsets.length > width ? `more than ${width}` : offsets.length;
    const advice = stray ? `${quote(stray)} is not a glyph` : 'a free cell is "."';
    const message = `the row ${quote(text)} has ${count} glyphs, but the width is ${width}; ${advice}`;
    complain(message, start + (stray ? head.indexOf(stray) : (offsets[width] ?? text.length)));
  }
  const glyphs = offsets.map((offset) => text[offset]).join("");
  return { glyphs, offsets, start, end: start + (offsets.at(-1) ?? 0) + 1 };
}
