/** Ranges of character codes that are safe to print, and that no map uses for an empty cell. */
const RANGES = [
  [0x30, 0x7e],
  [0xc0, 0x2af],
  [0x3400, 0xd7a3],
];

/** Enough for any map that was drawn by hand. */
export const MAX_GLYPHS = 40_000;

/** The glyph with this number, from 0. */
export function glyphNumber(number: number): string {
  let left = number;
  for (const [first, last] of RANGES) {
    if (first + left <= last) return String.fromCharCode(first + left);
    left -= last - first + 1;
  }
  throw new RangeError("there are no more glyphs");
}
