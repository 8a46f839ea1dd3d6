import { GridotError } from "../base/errors.ts";
import { detectFormat } from "./detect.ts";
import { parseLevels } from "./read.ts";
import { readBack, sameRows } from "./read-back.ts";
import { type Layout, type Row, Source, type Span } from "./text/source.ts";
import { FORMATS, oneLine, spellRows, type TextFormat, xmlText } from "./text/spelling.ts";
import { SOLUTION_LABEL } from "./xsb/notes.ts";

export interface LevelChange {
  map: string[];
  target?: string[];
  title?: string;
  /** Only an XSB file holds one. Empty text drops it. */
  solution?: string;
}

interface Edit extends Span {
  text: string;
}

/** Puts a changed level back into its file, and leaves all else as it was. The first level's index is 0. */
export function rewriteLevel(text: string, file: string, index: number, change: LevelChange): string {
  const source = new Source(text, file);
  const levels = parseLevels(source);
  const format = detectFormat(text) as TextFormat; // parseLevels refuses any other
  if (!levels[index]) throw new GridotError(`there is no level ${index + 1}; the file has ${levels.length}`, { file });
  const { data, layout } = levels[index]();
  const wanted = { map: change.map, target: change.target ?? data.target };
  const title = oneLine(change.title ?? data.title);
  const editor = new LevelEditor(source, format, layout, wanted);

  const before = readBack(text);
  const solution = change.solution ?? data.solution ?? "";
  const solutionEdits = solution === (data.solution ?? "") ? [] : editor.solution(solution);
  const titleChoices = title === oneLine(data.title) ? [[]] : editor.titleChoices(title);
  // Uses the smallest edit that reads back correctly and leaves the neighbouring levels unchanged.
  for (const rowEdits of [editor.rows(true), editor.rows(false)]) {
    for (const titleEdits of titleChoices) {
      const result = applyEdits(text, [...rowEdits, ...titleEdits, ...solutionEdits]);
      const after = readBack(result);
      const read = after[index]?.();
      const untouched = (other: number) => JSON.stringify(after[other]?.()) === JSON.stringify(before[other]?.());
      const titled = !title || oneLine(read?.title) === title;
      if (after.length === before.length && sameRows(read, wanted) && titled && [index - 1, index + 1].every(untouched))
        return result;
    }
  }
  throw new GridotError(`${FORMATS[format].name} cannot hold this level${whyNot(wanted.map, format)}`, { file });
}

/** The end of an error message: the likely reason why a format cannot hold these rows. */
export function whyNot(rows: readonly string[], format: string): string {
  const edge = [0, rows.length - 1].find((y) => !rows[y].includes("#"));
  if ((format === "xsb" || format === "lay") && edge !== undefined)
    return `, since its ${edge === 0 ? "first" : "last"} row has no wall; draw one there, or remove the row`;
  if (format === "xsb" && !/[@+]/.test(rows.join(""))) return " without a player; place one";
  return " as it is now; save it as JSON";
}

function applyEdits(text: string, edits: Edit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

const at = (offset: number, text: string): Edit => ({ start: offset, end: offset, text });
const over = ({ start, end }: Span, text: string): Edit => ({ start, end, text });

class LevelEditor {
  private readonly newline: string;

  constructor(
    private readonly source: Source,
    private readonly format: TextFormat,
    private readonly layout: Layout,
    private readonly wanted: Pick<LevelChange, "map" | "target">,
  ) {
    this.newline = /\r\n|\r|\n/.exec(source.text)?.[0] ?? "\n";
  }

  /** Edits for the rows and their size. `rowByRow` keeps spellings and remarks. */
  rows(rowByRow: boolean): Edit[] {
    const { layout, wanted } = this;
    const [width, height] = [String(wanted.map[0]?.length), String(wanted.map.length)];
    const edits = this.replaceRows(layout.map, wanted.map, rowByRow);
    if (layout.target && wanted.target) edits.push(...this.replaceRows(layout.target, wanted.target, rowByRow));
    if (layout.size) edits.push(over(layout.size[0], width), over(layout.size[1], height));
    for (const [name, size] of Object.entries({ Width: width, Height: height })) {
      const own = this.attribute(layout.tag, name);
      const largest = this.attribute(layout.tag && { start: 0, end: layout.tag.start }, `Max${name}`);
      if (own) edits.push(over(own, size));
      if (largest && Number(largest.text) < Number(size)) edits.push(over(largest, size));
    }
    return edits;
  }

  /** Ways to give the level this title, the least intrusive first. */
  titleChoices(title: string): Edit[][] {
    const { layout, newline } = this;
    if (layout.tag) {
      const id = this.attribute(layout.tag, "Id");
      const value = xmlText(title).replaceAll("'", "&apos;");
      return [[id ? over(id, value) : at(layout.tag.start + "<Level".length, ` Id="${value}"`)]];
    }
    const keyed = `Title: ${title}`;
    const top = this.source.lineStart((layout.size?.[0] ?? layout.map[0]).start);
    const bottom = this.source.lineEnd(layout.map[layout.map.length - 1].end);
    const inPlace = layout.title ? [over(layout.title, title), over(layout.title, keyed)] : [];
    return [...inPlace, at(bottom, newline + keyed), at(top, keyed + newline)].map((edit) => [edit]);
  }

  /** A solution that is dropped takes its lines along, and its label above them. */
  solution(moves: string): Edit[] {
    const { source, newline } = this;
    const { solution, whole } = this.layout;
    if (!solution) return whole ? [at(whole.end, `${newline}Solution:${newline}${moves}`)] : [];
    if (moves) return [over(solution, moves)];
    const above = source.text.slice(0, source.lineStart(solution.start)).trimEnd();
    const label = source.lineStart(above.length);
    const start = SOLUTION_LABEL.test(above.slice(label)) ? above.slice(0, label).trimEnd().length : above.length;
    return [over({ start, end: source.lineEnd(solution.end) }, "")];
  }

  private replaceRows(old: Row[], rows: string[], rowByRow: boolean): Edit[] {
    const { format, newline } = this;
    const spelled = spellRows(rows, format, "this level");
    const last = old[old.length - 1];
    const indent = /^[ \t]*/.exec(this.source.text.slice(this.source.lineStart(last.start), last.start))?.[0];
    const between = format === "slc" ? `</L>${newline}${indent}<L>` : `${newline}${indent}`;
    const shareLines = old.some((row, y) => y > 0 && this.source.text.slice(old[y - 1].end, row.start) === "|");
    const isSame = (row: Row, y: number) => row.glyphs.padEnd(rows[y].length) === rows[y];
    const resized = old.length !== rows.length;
    if (!rowByRow || (resized && (shareLines || format === "slc")))
      return [over({ start: old[0].start, end: last.end }, spelled.join(between))];

    const kept = old.slice(0, rows.length);
    const edits = kept.flatMap((row, y) => (isSame(row, y) ? [] : [over(row, spelled[y])]));
    if (!resized) return edits;
    const surplus = { start: this.source.lineEnd(kept[kept.length - 1].end), end: this.source.lineEnd(last.end) };
    return [...edits, over(surplus, ["", ...spelled.slice(old.length)].join(between))];
  }

  /** The value of an XML attribute within a span, as it stands. */
  private attribute(span: Span | undefined, name: string): Edit | undefined {
    if (!span) return undefined;
    for (const match of this.source.text.slice(span.start, span.end).matchAll(/\s(\w+)\s*=\s*("[^"]*"|'[^']*')/g)) {
      if (match[1].toLowerCase() !== name.toLowerCase()) continue;
      const end = span.start + match.index + match[0].length - 1;
      return { start: end - match[2].length + 2, end, text: match[2].slice(1, -1) };
    }
    return undefined;
  }
}
