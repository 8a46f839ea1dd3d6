import { GridotError } from "../../base/errors.ts";
import { parseMoves } from "../moves.ts";
import { playMoves } from "../text/sokoban-rows.ts";
import { assemble, type ParsedLevel, rectangle, type Source, type Span } from "../text/source.ts";
import { findBoards, rowsIn } from "./boards.ts";
import { holdsMoves, type Note, NUMBERING, readNotes } from "./notes.ts";

const ofKind = (notes: readonly Note[], kind: Note["kind"]) => notes.find((note) => note.kind === kind && note.text);

/** Reads an XSB or SOK file, of one level or many. */
export function readXsb(source: Source): (() => ParsedLevel)[] {
  const boards = findBoards(source);
  if (boards.length === 0)
    throw source.error("there is no Sokoban board here; one has walls (#), a player (@) and boxes ($)", source.start);
  const collection = new XsbCollection(source, boards);
  return boards.map((_, index) => () => collection.level(index));
}

/** Assigns the text between boards to the right level. Gap `n` is the text above board `n`. */
class XsbCollection {
  private ends?: { head: Note[]; tail: Note[] };

  constructor(
    private readonly source: Source,
    private readonly boards: readonly Span[],
  ) {}

  level(index: number): ParsedLevel {
    const map = rowsIn(this.source, this.boards[index]);
    const [, above] = this.divide(index);
    const [below] = this.divide(index + 1);
    const [preface, firstHeading] = this.divide(0);
    const shared = ofKind(firstHeading, "title") ? preface : [...preface, ...firstHeading];
    const notes = [...(this.boards.length === 1 ? preface : []), ...above, ...below];

    const title =
      ofKind([...below, ...above], "title") ?? plainTitle(above) ?? plainTitle(below) ?? ofKind(notes, "title");
    const isRemark = (note: Note) =>
      note.kind === "comment" ||
      note.kind === "field" ||
      (note.kind === "plain" && note.text !== title?.text && !NUMBERING.test(note.text));
    const remarks = notes.filter((note) => note.text && isRemark(note));
    const { solution, progress } = storedGames([...above, ...below], rectangle(map, " "));
    const details = {
      title: title?.text,
      author: ofKind([...below, ...above, ...shared], "author")?.text,
      notes: remarks.map((note) => note.text).join("\n"),
      solution: solution?.text,
      progress: progress?.text,
    };
    const { source, boards } = this;
    const whole = {
      start: source.lineStart((above[0] ?? boards[index]).start),
      end: source.lineEnd((below.at(-1) ?? boards[index]).end),
    };
    return assemble(source, "xsb", details, { map, title, solution, progress, whole });
  }

  private gap(index: number): Note[] {
    const { source, boards } = this;
    const start = index === 0 ? source.start : rowEnd(source, boards[index - 1]);
    return readNotes(source, { start, end: boards[index]?.start ?? source.text.length });
  }

  /** Whether titles come before or after their boards. The text at the two ends of the file shows that. */
  private style(): { head: Note[]; tail: Note[] } {
    this.ends ??= { head: this.gap(0), tail: this.gap(this.boards.length) };
    return this.ends;
  }

  /** Splits a gap into what follows the board above it, and what heads the board below it. */
  private divide(index: number): [Note[], Note[]] {
    const { head, tail } = this.style();
    if (index === this.boards.length) return [tail, []];
    const notes = index === 0 ? head : this.gap(index);
    const cut = notes.length === 0 ? 0 : this.headingStart(index, notes);
    return [notes.slice(0, cut), notes.slice(cut)];
  }

  private headingStart(index: number, notes: Note[]): number {
    const { head, tail } = this.style();
    const none = notes.length;
    const titlesFollow = ofKind(tail, "title") !== undefined;
    const paragraphOf = (at: number) => notes.findLastIndex((note, other) => note.apart && other <= at);
    const paragraph = paragraphOf(notes.findLastIndex((note) => note.text));
    const afterMoves = notes.findLastIndex(holdsMoves) + 1;
    const touchesBoard = this.source.lineFrom(notes[none - 1].end)?.blanks === 0;

    if (index === 0) {
      const start = Math.max(paragraph, 0);
      const last = notes.slice(start);
      if (titlesFollow && !touchesBoard && ofKind(last, "title")) return none;
      return start + (this.boards.length > 1 && !ofKind(last, "title") ? this.prefaceLength(last, touchesBoard) : 0);
    }
    const title = notes.findLastIndex((note) => note.kind === "title");
    if (!titlesFollow && ofKind(head, "title") && title >= afterMoves) {
      if (paragraphOf(title) >= afterMoves) return paragraphOf(title);
      if (paragraph < 0 && touchesBoard) return title;
    }
    if (paragraph < afterMoves) {
      // No blank line divides the text, so only a line that touches the next board can head it.
      if (!touchesBoard || head.length === 0) return none;
      return Math.max(afterMoves, notes.findLastIndex((note) => note.kind !== "plain") + 1);
    }
    const last = notes.slice(paragraph);
    if (titlesFollow && ofKind(last, "title") && !ofKind(notes.slice(0, paragraph), "title")) return none;
    if (touchesBoard) return paragraph;
    const leads = head.length > 0 || !ofKind(tail, "plain");
    return leads && last.find((note) => note.text)?.kind === "plain" ? paragraph : none;
  }

  /** How much of the paragraph above the first board is about the collection. The second board's heading is the model. */
  private prefaceLength(paragraph: readonly Note[], touchesBoard: boolean): number {
    const model = this.divide(1)[1].find((note) => note.text);
    const number = paragraph.findLastIndex((note) => NUMBERING.test(note.text));
    if (number >= 0) return model && NUMBERING.test(model.text) ? number : 0;
    const isLoneTitle = paragraph.length === 1 && this.gap(1).every(({ kind }) => kind !== "plain" && kind !== "title");
    return model || touchesBoard || isLoneTitle ? 0 : paragraph.length;
  }
}

/** The end of a board's last line, past any remark on it. */
function rowEnd(source: Source, board: Span): number {
  const rest = source.lineFrom(board.end);
  return rest?.start === board.end ? rest.end : board.end;
}

/** The first line of plain text; but a number gives way to a name below it. */
function plainTitle(notes: readonly Note[]): Note | undefined {
  const plain = notes.filter((note) => note.kind === "plain");
  const number = plain.findLastIndex((note) => NUMBERING.test(note.text));
  return plain[number + 1] ?? plain[number];
}

function storedGames(notes: readonly Note[], map: string[]): { solution?: Note; progress?: Note } {
  // Brackets mark a game played backwards, and "*" how far a game had got; the rest was undone.
  const games = notes
    .filter((note) => holdsMoves(note) && !note.text.includes("["))
    .map((note): Note => {
      const played = note.kind === "solution" ? note.text.replace("*", "") : note.text.split("*", 1)[0];
      const text = played.replace(/\s+/g, "");
      return { ...note, text, kind: note.kind !== "moves" ? note.kind : wins(map, text) ? "solution" : "progress" };
    });
  return { solution: ofKind(games, "solution"), progress: ofKind(games, "progress") };
}

function wins(map: string[], moves: string): boolean {
  try {
    return playMoves(map, parseMoves(moves)).wins;
  } catch (error) {
    if (error instanceof GridotError) return false;
    throw error;
  }
}
