import { GridotError } from "../../base/errors.ts";
import { type LevelEntry, levelEntries, mapOf } from "../../formats/puzzlescript/levels.ts";
import { solutionComment } from "../../formats/puzzlescript/solution.ts";
import { type Row, Source } from "../../formats/text/source.ts";
import { oneLine } from "../../formats/text/spelling.ts";
import { isEqual } from "./data.ts";
import type { Listed, ListFormat } from "./list-formats.ts";

const COMMENTS_TO_LINE_END = /(?:[ \t]*\([^()\r\n]*\))*/y;

const linesOf = ({ message, map = [], solution }: Listed): string[] =>
  message === undefined
    ? [...map, ...(solution?.length ? [solutionComment(solution)] : [])]
    : [`message ${oneLine(message)}`.trim()];

/** Where an entry ends, with the comments on its last line and its solution. */
function endOf(text: string, entry: LevelEntry): number {
  const end = ("rows" in entry ? entry.solution?.end : undefined) ?? entry.span.end;
  COMMENTS_TO_LINE_END.lastIndex = end;
  return end + (COMMENTS_TO_LINE_END.exec(text)?.[0].length ?? 0);
}

const entries: ListFormat["entries"] = (text) =>
  levelEntries(text).map((entry) => ({
    item: "rows" in entry ? { map: mapOf(entry.rows), solution: entry.solution?.value } : { message: entry.message },
    span: { start: entry.span.start, end: endOf(text, entry) },
  }));

const newlineOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

function withSolution(text: string, entry: Extract<LevelEntry, { rows: Row[] }>, solution: Listed["solution"]): string {
  const old = entry.solution;
  if (isEqual(old?.value, solution)) return text;
  const comment = solution?.length ? solutionComment(solution) : "";
  // A comment that is removed takes its line break along.
  if (old)
    return (comment ? text.slice(0, old.start) + comment : text.slice(0, old.start).trimEnd()) + text.slice(old.end);
  const end = endOf(text, entry);
  const at = end + text.slice(end).search(/[^ \t]|$/);
  return text.slice(0, at) + (comment && newlineOf(text) + comment) + text.slice(at);
}

/** Row by row from the last, so that each offset still holds, and a comment between rows stays. */
function withRows(text: string, old: readonly Row[], rows: readonly string[]): string {
  const source = new Source(text, "");
  const newline = newlineOf(text);
  const before = mapOf(old);
  return old.reduceRight((result, { start, end }, y) => {
    const added = y === old.length - 1 ? rows.slice(old.length) : [];
    const indent = /^[ \t]*/.exec(text.slice(source.lineStart(start), start))?.[0];
    const own = rows[y] === before[y] ? text.slice(start, end) : (rows[y] ?? "");
    const isBlank =
      y >= rows.length && text.slice(source.lineStart(start), source.lineEnd(end)).trim() === text.slice(start, end);
    // A blank line would part the board in two.
    const from = isBlank ? text.slice(0, start).trimEnd().length : start;
    return result.slice(0, from) + [own, ...added].join(newline + indent) + result.slice(end);
  }, text);
}

export const PUZZLESCRIPT: ListFormat = {
  holds: ["levels", "message", "solution", "inputLines"],
  lineBreaks: 2,
  entries,
  rewrite(text, file, index, item) {
    const old = levelEntries(text)[index];
    const lines = linesOf(item);
    const result =
      "rows" in old
        ? withRows(withSolution(text, old, item.solution), old.rows, item.map ?? [])
        : text.slice(0, old.span.start) + lines[0] + text.slice(old.span.end);
    const [before, after] = [text, result].map((version) => entries(version, file).map((entry) => linesOf(entry.item)));
    if (isEqual(after, before.with(index, lines))) return result;
    throw new GridotError("PuzzleScript would not read these rows back; does every cell have a glyph of the legend?");
  },
  spell: (item) => [linesOf(item)],
};
