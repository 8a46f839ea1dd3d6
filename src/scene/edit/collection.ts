// A level file that is not JSON, in the shape of a scene's list of levels.

import { GridotError, placed } from "../../base/errors.ts";
import { oneLine } from "../../formats/text/spelling.ts";
import { isEqual, keysOf } from "./data.ts";
import { type Listed, type ListFormat, listFormatOf } from "./list-formats.ts";

export interface LevelCollection {
  readonly levels: readonly Listed[];
}

export function readCollection(text: string, file: string): LevelCollection {
  const entries = listFormatOf(text).entries(text, file);
  return { levels: entries.map(({ item }) => item) };
}

/** `before` is the parsed `text`. Its ids match those in `after`. */
export function writeCollection(text: string, file: string, before: LevelCollection, after: LevelCollection): string {
  const format = listFormatOf(text);
  const places = new Map(keysOf(before.levels).map((key, at) => [key, at]));
  const origins = keysOf(after.levels).map((key) => places.get(key));
  const about = <T>(at: number, write: () => T): T => {
    try {
      return write();
    } catch (error) {
      if (!(error instanceof GridotError) || origins.length === 1) throw placed(error, { file });
      const number = after.levels.slice(0, at + 1).filter(({ message }) => message === undefined).length;
      throw new GridotError(`level ${number}: ${error.problems[0].message}`, { file });
    }
  };
  let result = text;
  for (const [at, from] of origins.entries())
    if (from !== undefined && !isEqual(after.levels[at], before.levels[from]))
      result = about(at, () => format.rewrite(result, file, from, after.levels[at]));
  if (isEqual(origins, [...places.values()])) return result;
  const spellings = origins.map((from, at) =>
    from === undefined ? about(at, () => format.spell(after.levels[at])) : [],
  );
  return arrange(result, file, format, after, origins, spellings);
}

const contentOf = ({ map, message }: Listed): unknown => map ?? oneLine(message);

/**
 * Reorders the levels' texts as `origins` says. A new level uses the first of its spellings that reads back correctly.
 */
function arrange(
  text: string,
  file: string,
  format: ListFormat,
  { levels }: LevelCollection,
  origins: readonly (number | undefined)[],
  spellings: readonly string[][][],
): string {
  const entries = format.entries(text, file);
  const spans = entries.flatMap(({ span }) => span ?? []);
  if (spans.length < entries.length)
    throw new GridotError("levels cannot be moved, added or deleted while one of them is broken; mend it", { file });
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const indent = /[ \t]*$/.exec(text.slice(Math.max(0, spans[0].start - 100), spans[0].start))?.[0];
  const gaps = spans.map(({ start }, at) => (at === 0 ? "" : text.slice(spans[at - 1].end, start)));
  const usual = newline.repeat(format.lineBreaks) + indent;
  // A comment above a level moves with the level, and is kept if the level is deleted.
  const orphaned = (from: number): string =>
    from < gaps.length && !origins.includes(from) ? gaps[from].trimEnd() + orphaned(from + 1) : "";
  for (const style of [0, -1]) {
    const pieces = origins.map((from, at) => {
      if (from === undefined) return (at > 0 ? usual : "") + spellings[at].at(style)?.join(newline + indent);
      const gap = origins[at - 1] === from - 1 ? gaps[from] : (at > 0 ? usual : "") + gaps[from].trimStart();
      return gap + text.slice(spans[from].start, spans[from].end) + orphaned(from + 1);
    });
    const opening = orphaned(0).trimStart();
    const result =
      text.slice(0, spans[0].start) + (opening && opening + usual) + pieces.join("") + text.slice(spans.at(-1)?.end);
    const read = format.entries(result, file).map(({ item }) => item);
    const titles = origins.map((from, at) =>
      from === undefined ? levels[at].title?.trim() : entries[from].item.title,
    );
    const isTitled = (item: Listed, at: number): boolean => !titles[at] || item.title === titles[at];
    if (isEqual(read.map(contentOf), levels.map(contentOf)) && read.every(isTitled)) return result;
  }
  throw new GridotError("in this order, the file's titles would go to other levels; move them in the file", { file });
}
