import { GridotError, type Place } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { grouped, quote } from "../base/wording.ts";
import { characterKinds, expandRepeats, type Notation } from "./text/repeats.ts";
import { Source } from "./text/source.ts";

const MOVES: Notation = {
  kinds: characterKinds("lrudpgLRUDPG", " \t\n\r\f\v\u00a0\ufeff"),
  limit: LIMITS.ticks,
  tooLong: `these moves are past the limit of ${grouped(LIMITS.ticks)} ticks`,
  unknown: (character) =>
    `${quote(character)} is not a move; use l r u d (or l p g d), and repeats such as 3r or 2(dl)`,
};

const LOWER_CASE = 0x20;
const [P, G, R, U] = [..."pgru"].map((letter) => letter.charCodeAt(0));

/** Expands the `--moves` notation to `l r u d` alone. `place` is where `text` begins. */
export function parseMoves(text: string, place: Place = {}): string {
  const offsets = expandRepeats(text, MOVES, (message, offset) => {
    const { line = 1, column = 1 } = new Source(text, "").place(offset);
    const within = { line: (place.line ?? 1) + line - 1, column: column + (line > 1 ? 0 : (place.column ?? 1) - 1) };
    // Without a line, a place prints no column.
    const hint = place.file || place.line ? "" : ` (character ${offset + 1} of the moves)`;
    return new GridotError(message + hint, hint ? { column: offset + 1 } : { ...place, ...within });
  });
  const letters = new Uint8Array(offsets.length);
  for (let index = 0; index < letters.length; index++) {
    const code = text.charCodeAt(offsets[index]) | LOWER_CASE;
    letters[index] = code === P ? R : code === G ? U : code;
  }
  return new TextDecoder().decode(letters);
}

/** Shortens runs of three or more: `rrrrull` becomes `4rull`. */
export function compressMoves(moves: string): string {
  const parts: string[] = [];
  let copied = 0;
  for (let start = 0, end = 0; start < moves.length; start = end) {
    while (moves[end] === moves[start]) end++;
    if (end - start < 3) continue;
    parts.push(`${moves.slice(copied, start)}${end - start}${moves[start]}`);
    copied = end;
  }
  return parts.join("") + moves.slice(copied);
}
