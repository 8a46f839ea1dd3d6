import { GridotError } from "../../../base/errors.ts";
import { levelEntries, mapOf } from "../../../formats/puzzlescript/levels.ts";
import { type Row, Source } from "../../../formats/text/source.ts";
import { oneLine } from "../../../formats/text/spelling.ts";
import { isEqual } from "./data.ts";
import type { Listed, ListFormat } from "./list-formats.ts";

const COMMENTS_TO_LINE_END = /(?:[ \t]*\([^()\r\n]*\))*/y;

const linesOf = ({ message, map = [] }: Listed): string[] =>
  message === undefined ? map : [`message ${oneLine(message)}`.trim()];

const entries: ListFormat["entries"] = (text) =>
  levelEntries(text).map((entry) => {
    COMMENTS_TO_LINE_END.lastIndex = entry.span.end;
    const end = entry.span.end + (COMMENTS_TO_LINE_END.exec(text)?.[0].length ?? 0);
    return {
      item: "rows" in entry ? { map: mapOf(entry.rows) } : { message: entry.message },
      span: { start: entry.span.start, end },
    };
  });

/** Row by row from the last, so that each offset still holds, and a comment between rows stays. */
function withRows(text: string, old: readonly Row[], rows: readonly string[]): string {
  const source = new Source(text, "");
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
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
  holds: ["levels", "message"],
  lineBreaks: 2,
  entries,
  rewrite(text, file, index, item) {
    const old = levelEntries(text)[index];
    const lines = linesOf(item);
    const result =
      "rows" in old
        ? withRows(text, old.rows, lines)
        : text.slice(0, old.span.start) + lines[0] + text.slice(old.span.end);
    const [before, after] = [text, result].map((version) => entries(version, file).map((entry) => linesOf(entry.item)));
    if (isEqual(after, before.with(index, lines))) return result;
    throw new GridotError("PuzzleScript would not read these rows back; does every cell have a glyph of the legend?");
  },
  spell: (item) => [linesOf(item)],
};
