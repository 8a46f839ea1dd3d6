// The LEVELS section: boards separated by blank lines, and messages.

import type { Word } from "../../rules/rewrite/language/words.ts";
import { type Line, type Row, Source, type Span } from "../text/source.ts";
import { type Definition, readDefinitions } from "./legend.ts";
import { type GameObject, readObjects } from "./objects.ts";
import { DEFAULT_PALETTE, paletteNamed } from "./palettes.ts";
import { readSections } from "./sections.ts";
import { type SolutionComment, solutionAfter } from "./solution.ts";

/** One item of the scene's `levels`, and where it stands in the file. */
export type LevelEntry = { message: string; span: Span } | { rows: Row[]; span: Span; solution?: SolutionComment };

/** The entries of a file, whatever mistakes it has: for writing a level back. */
export function levelEntries(text: string): LevelEntry[] {
  const ignore = (): void => {};
  const sections = readSections(new Source(text, ""), ignore);
  const objects = readObjects(sections.objects, paletteNamed(DEFAULT_PALETTE), ignore);
  return readLevels(sections.levels, glyphsOf(objects, readDefinitions(objects, sections, ignore), text), text);
}

/** Each name of one character, with the letter case in which it was declared. A scene's glyphs tell case apart. */
export function glyphsOf(
  objects: readonly GameObject[],
  definitions: ReadonlyMap<string, Definition>,
  text: string,
): Map<string, string> {
  const names: Word[] = [...objects, ...definitions.values()].map(({ name }) => name);
  return new Map(names.filter((name) => name.text.length === 1).map((name) => [name.text, text[name.at]]));
}

export function readLevels(
  lines: readonly Line[],
  glyphs: ReadonlyMap<string, string>,
  fileText: string,
): LevelEntry[] {
  const entries: LevelEntry[] = [];
  for (const { text, start, end, blanks } of lines) {
    const last = entries.at(-1);
    if (/^message/i.test(text)) entries.push({ message: text.slice("message".length).trim(), span: { start, end } });
    else if (!/^=+$/.test(text) || glyphs.has("=")) {
      const row = {
        glyphs: text.replace(/[\p{L}\p{N}\p{So}]/gu, (glyph) => glyphs.get(glyph.toLowerCase()) ?? glyph),
        start,
        end,
      };
      if (last && "rows" in last && blanks === 0) {
        last.rows.push(row);
        last.span.end = end;
      } else entries.push({ rows: [row], span: { start, end } });
    }
  }
  return entries.map((entry) =>
    "rows" in entry ? { ...entry, solution: solutionAfter(fileText, entry.span.end) } : entry,
  );
}

/** As in PuzzleScript, the first row gives the width: a longer one is cut, and a shorter one repeats its last glyph. */
export function mapOf(rows: readonly Row[]): string[] {
  const width = rows[0].glyphs.length;
  return rows.map(({ glyphs }) => glyphs.slice(0, width).padEnd(width, glyphs.at(-1)));
}
