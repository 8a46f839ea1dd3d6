import { detectFormat } from "../detect.ts";
import type { LevelData } from "../level.ts";
import { findBoards } from "../xsb/boards.ts";
import { readNotes } from "../xsb/notes.ts";
import { Source } from "./source.ts";

/** Whether an XSB or SLC collection says something about itself that its first level does not keep. */
export function hasPreface(text: string, { title, author, notes }: LevelData): boolean {
  const format = detectFormat(text);
  if (format === "slc") return /<(?:title|description|email|url)>\s*(?:[^<\s]|<!\[CDATA)/i.test(text);
  if (format !== "xsb") return false;
  const source = new Source(text, "");
  const kept = [title, author, notes].join("\n");
  const above = readNotes(source, { start: source.start, end: findBoards(source)[0].start });
  // A bare number only counts the levels.
  return above.some((note) => /\p{L}/u.test(note.text) && !kept.includes(note.text));
}
