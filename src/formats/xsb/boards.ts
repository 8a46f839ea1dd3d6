import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { isOpenAt, readSokobanRows } from "../text/sokoban-rows.ts";
import { type Line, type Row, rectangle, SIDE_LIMIT, type Source, type Span } from "../text/source.ts";

const ROW = /^[#@+$*.pPbB\-_|()\d \t\u00a0]*[#@+$*.pPbB\-_|)]$/;
const NUMBERING = /^\s*\(?\d+[.)]$/;
const RULE = /^(?:---+|___+)$/;
const STARTS_WITH_WALL = /^[\s\-_\d]*#/;
/** `# Level 1`, `#12` or `## Notes ##`, as against a row with a slip in it. */
const HASH_COMMENT = /^[\s\d]*#+[\s\-=*]*(?:\d+$|[^\s#@$*.+=-](?:[^\s#@$*.+]{2}[^@$]*$|[^#@$]*$))/;
const COMMENT_START = /^\s*comments?\s*:/i;
const COMMENT_EDGE = /^[ \t]*comments?(?:[-_ ]?(end)\b.*|[ \t]*:)/gim;
/** Room for the largest board on one line, with a count before every glyph. */
const LONGEST_LINE = 4 * LIMITS.boardSide ** 2;

/** A row's line without a `; remark` after it. */
function withoutRemark(line: Line): Line {
  const remark = line.text.search(/;|\/\//);
  if (remark <= 0) return line;
  const text = line.text.slice(0, remark).trimEnd();
  return { ...line, text, end: line.start + text.length };
}

export const isRow = (text: string): boolean => ROW.test(text) && !NUMBERING.test(text);
const isMistypedRow = (text: string) => STARTS_WITH_WALL.test(text) && !HASH_COMMENT.test(text);
const hasPlayer = (lines: readonly Line[]) => lines.some(({ text }) => /[@+pP]/.test(text));
const isOneRow = (lines: readonly Line[]) => lines.length === 1 && !lines[0].text.includes("|");

/** Where the `Comment-End:` stands that closes a `Comment:` on this line. */
export function commentEnd(source: Source, line: Line): Span | undefined {
  if (!COMMENT_START.test(line.text)) return undefined;
  COMMENT_EDGE.lastIndex = line.end;
  const edge = COMMENT_EDGE.exec(source.text);
  return edge?.[1] ? { start: edge.index, end: COMMENT_EDGE.lastIndex } : undefined;
}

export function rowsIn(source: Source, { start, end }: Span): Row[] {
  const lines = [...source.lines(start, end)].map(withoutRemark);
  const tabs = Math.min(...lines.map(({ text }) => text.search(/[^\t]|$/)));
  return readSokobanRows(
    source,
    lines.map((line) => ({ text: line.text.slice(tabs), start: line.start + tabs, end: line.end })),
  );
}

const spanOf = (lines: readonly Line[]): Span => ({ start: lines[0].start, end: lines[lines.length - 1].end });

function isOpen(source: Source, lines: readonly Line[], side: "top" | "bottom"): boolean {
  try {
    return isOpenAt(rectangle(rowsIn(source, spanOf(lines)), " "), side);
  } catch (error) {
    if (error instanceof GridotError) return false; // reported when that level is read
    throw error;
  }
}

function checkHeight(source: Source, lines: readonly Line[]): void {
  if (lines.length > LIMITS.boardSide) throw source.error(`this board is past ${SIDE_LIMIT}`, lines[0].start);
}

/** Each unbroken run of lines that could be rows, outside comments. */
function* runs(source: Source): Generator<Line[]> {
  let run: Line[] = [];
  let textLines = 0;
  for (let offset = source.start; ; ) {
    const whole = source.lineFrom(offset);
    if (whole && whole.text.length > LONGEST_LINE && STARTS_WITH_WALL.test(whole.text))
      throw source.error(`this board is past ${SIDE_LIMIT}`, whole.start);
    const line = whole && withoutRemark(whole);
    const fits = line && (isRow(line.text) || isMistypedRow(line.text));
    if (run.length > 0 && (!fits || line.blanks > 0)) {
      yield* divided(run);
      run = [];
    }
    if (!whole) return;
    textLines = fits ? 0 : textLines + 1;
    source.limitText(textLines, whole);
    offset = commentEnd(source, whole)?.end ?? whole.end;
    if (fits) {
      run.push(line);
      checkHeight(source, run);
    }
  }
}

/** Drops rules such as `-----` from a run's ends. A row without a wall stays if the player can walk to it. */
function trimmed(source: Source, run: Line[]): Line[] {
  const isSolid = ({ text }: Line) => /[#@$]/.test(text) || (text.includes("+") && /[*.]/.test(text));
  const first = run.findIndex(isSolid);
  const last = run.findLastIndex(isSolid);
  if (first < 0 || !run.some(({ text }) => isRow(text))) return [];
  const core = run.slice(first, last + 1);
  const keeps = (side: "top" | "bottom") => !hasPlayer(core) || isOpen(source, core, side);
  return run.slice(
    first > 0 && !keeps("top") ? first : 0,
    last < run.length - 1 && !keeps("bottom") ? last + 1 : undefined,
  );
}

/** Whether a blank line fell inside a board: one side has the player, who could walk across to the other. */
function belongTogether(source: Source, above: Line[], below: Line[]): boolean {
  if (hasPlayer(above) === hasPlayer(below)) return false;
  return hasPlayer(above) ? isOpen(source, above, "bottom") : isOpen(source, below, "top");
}

/** Tells a board from a banner of `#` or a stray symbol. */
function isBoard(lines: readonly Line[]): boolean {
  const holds = (glyphs: RegExp) => lines.some(({ text }) => glyphs.test(text));
  if (!holds(/#/)) return hasPlayer(lines) && holds(/[$*]/);
  if (holds(/[@+$]/)) return true;
  const rows = lines.filter(({ text }) => isRow(text));
  return rows.some(({ text }) => /[.*pb]/i.test(text)) && (!isOneRow(rows) || (holds(/p/i) && holds(/b/i)));
}

/** Cuts a run at each rule such as `-----` that has a player on both sides, and so is no row of floor. */
function divided(run: Line[]): Line[][] {
  const lastPlayer = run.findLastIndex((line) => hasPlayer([line]));
  const parts: Line[][] = [[]];
  let player = false;
  for (const [index, line] of run.entries()) {
    const divides: boolean = player && index < lastPlayer && RULE.test(line.text);
    player = !divides && (player || hasPlayer([line]));
    if (divides) parts.push([]);
    else parts[parts.length - 1].push(line);
  }
  return parts;
}

/** Where each board of an XSB or SOK file stands. */
export function findBoards(source: Source): Span[] {
  const boards: Span[] = [];
  let board: Line[] = [];
  let doubleSpaced = false;
  const finish = () => isBoard(board) && boards.push(spanOf(board));
  for (const run of runs(source)) {
    const lines = trimmed(source, run);
    if (lines.length === 0) continue;
    const adjacent = board.length > 0 && source.lineFrom(spanOf(board).end)?.start === lines[0].start;
    const nextRow: boolean =
      doubleSpaced && isOneRow(lines) && lines[0].blanks === 1 && !(hasPlayer(lines) && hasPlayer(board));
    if (adjacent && (nextRow || belongTogether(source, board, lines))) {
      board.push(...lines);
      checkHeight(source, board);
      doubleSpaced = nextRow;
    } else {
      finish();
      board = lines;
      doubleSpaced = isOneRow(lines);
    }
  }
  finish();
  return boards;
}
