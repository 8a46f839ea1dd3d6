// Styled text, measured and broken in the columns of a terminal.

import stringWidth from "string-width";
import { printable } from "../../base/wording.ts";

/** Colours are "#rgb" or "#rrggbb". */
export interface Style {
  readonly color?: string;
  readonly background?: string;
  readonly bold?: boolean;
  readonly inverse?: boolean;
}

export type Span = string | readonly [text: string, style: Style];
export type Line = readonly Span[];

type Letter = readonly [text: string, width: number];

/** Latin letters, punctuation and drawing characters, each of which is one column. */
const NARROW = /^[ -~\u00ae-\u024f·…←-↓─-▟■▪▫▴▸►▾◂◄○●◢-◥✓⠀-⣿]*$/;
/** Such as ♥ and ▪. They are pictures only before a variation selector, but string-width counts them as wide. */
const TEXT_SYMBOL = /^(?!\p{Emoji_Presentation})(?=\p{Emoji})[^\u3000-\u33ff]$/u;
let segmenter: Intl.Segmenter | undefined;

/** What a terminal shows of `text`, letter by letter. No control character gets through. */
export function lettersOf(text: string): Letter[] {
  if (NARROW.test(text)) return text.split("").map((letter) => [letter, 1]);
  segmenter ??= new Intl.Segmenter();
  const letters = Array.from(segmenter.segment(printable(text)), ({ segment }): Letter => {
    return [segment, TEXT_SYMBOL.test(segment) ? 1 : stringWidth(segment)];
  });
  return letters.filter(([, width]) => width > 0);
}

export const spanText = (span: Span): string => (typeof span === "string" ? span : span[0]);

export const plainText = (line: Line): string => line.map(spanText).join("");

export const widthOf = (text: string): number =>
  NARROW.test(text) ? text.length : lettersOf(text).reduce((sum, [, width]) => sum + width, 0);

export const lineWidth = (line: Line): number => widthOf(plainText(line));

/** The start of `text` that fits in `columns`. */
function head(text: string, columns: number): string {
  let kept = "";
  let left = columns;
  for (const [letter, width] of lettersOf(text)) {
    left -= width;
    if (left < 0) break;
    kept += letter;
  }
  return kept;
}

/** `text` cut short or padded to exactly `columns`. */
export function fitted(text: string, columns: number): string {
  const kept = widthOf(text) > columns ? `${head(text, columns - 1)}…` : text;
  return kept + " ".repeat(Math.max(0, columns - widthOf(kept)));
}

/** Breaks text into lines at spaces, and inside a word that is longer than a line. */
export function wrap(text: string, columns: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines = [""];
    let used = 0;
    for (const [word] of paragraph.matchAll(/ *[^ ]+/g)) {
      const breaks = used > 0 && used + widthOf(word) > columns;
      if (breaks) [lines[lines.length], used] = ["", 0];
      for (const [letter, width] of lettersOf(breaks ? word.trimStart() : word)) {
        if (used > 0 && used + width > columns) [lines[lines.length], used] = ["", 0];
        lines[lines.length - 1] += letter;
        used += width;
      }
    }
    return lines;
  });
}

/** Puts pieces side by side, and starts a new line when one is full. */
export function flow(pieces: readonly Line[], columns: number, gap = "  "): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces) {
    const joined = [...(lines.at(-1) ?? []), gap, ...piece];
    if (lines.length > 0 && lineWidth(joined) <= columns) lines[lines.length - 1] = joined;
    else lines.push(piece);
  }
  return lines;
}
