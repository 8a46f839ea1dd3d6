import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import type { TextFormat } from "../level.ts";

export type { TextFormat };

/** What each format is called, and the glyphs that it lacks. */
export const FORMATS: Record<TextFormat, { name: string; foreign: RegExp }> = {
  board: { name: "a board file", foreign: /[^A-Za-z0-9*.#%]/u },
  xsb: { name: "an XSB file", foreign: /[^#@+$*. ]/u },
  slc: { name: "an SLC file", foreign: /[^#@+$*. ]/u },
  lay: { name: "a .lay file", foreign: /[^#@.o bpic]/u },
};

const LAY_GLYPHS: Record<string, string> = { "#": "%", "@": "P", b: "1", p: "2", i: "3", c: "4" };
const XML_ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Control characters, such as the start of an escape code. A text format cannot escape them. */
export const CONTROLS = /(?![\t\r\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export function linesOf(text = ""): string[] {
  const plain = text.replace(CONTROLS, "").trim();
  return plain ? plain.split(/\r\n|[\r\n\u2028\u2029]/) : [];
}

export const oneLine = (text = ""): string => linesOf(text).join(" ");
export const xmlText = (text: string): string => text.replace(/[&<>"]/g, (sign) => XML_ENTITIES[sign]);

/** A map's rows as the format writes them. `label` names the level in error messages. */
export function spellRows(rows: readonly string[], format: TextFormat, label: string): string[] {
  const { name, foreign } = FORMATS[format];
  const stray = rows.map((row) => foreign.exec(row)?.[0]).find(Boolean);
  if (stray) {
    const what = format !== "lay" || /[^-\d]/.test(stray) ? "the glyph" : stray === "-" ? "the door" : "the tunnel";
    throw new GridotError(`${name} cannot hold ${what} ${quote(stray)} of ${label}; use JSON`);
  }
  if (!rows[0] || rows.some((row) => row.length !== rows[0].length))
    throw new GridotError(`${name} cannot hold ${label}: it needs rows, all of one length`);
  if (format === "board") return [...rows];
  if (format === "lay") return rows.map((row) => row.replace(/[#@bpic]/g, (glyph) => LAY_GLYPHS[glyph]));
  if (format === "slc") return rows.map((row) => row.trimEnd());
  // Spaces at a line's end do not count, so "-" keeps an empty row or last column.
  const emptyColumn = rows.every((row) => row.endsWith(" "));
  return rows.map((row, y) => ((emptyColumn && y === 0) || !row.trim() ? row.replaceAll(" ", "-") : row.trimEnd()));
}
