// Gridot's own font: letters up to 5 pixels wide and 7 high, with accents laid over them.

import { Bitmap } from "./bitmap.ts";
import type { Colour } from "./colours.ts";

/** The height of a capital. A line also has room for accents above it, and for tails below. */
export const LETTER_HEIGHT = 7;
export const ABOVE_LETTER = 3;
export const LINE_HEIGHT = ABOVE_LETTER + LETTER_HEIGHT + 2;

/** Each letter, followed by its seven rows. A row is a digit in base 32, whose highest bit is the leftmost pixel. */
const DRAWN = `
!4444404 "aa00000 #aavavaa $4fke5u4 %pp248jj &cik8lid '4400000 (2488842 )8422248 *04lel40 +044v440 ,0000448 -000e000
.0000004 /11248gg 0ehhhhhe 14c4444e 2eh1248v 3u11e11u 426aiv22 5vgu11he 668guhhe 7v124888 8ehhehhe 9ehhf12c :0040040
;0400448 <248g842 =00v0v00 >8421248 ?eh12404 @ehnlnge Aehhvhhh Buhhuhhu Cehggghe Duhhhhhu Evgguggv Fvgguggg Gehgnhhf
Hhhhvhhh Ie44444e J72222ic Khikokih Lggggggv Mhrllhhh Nhhpljhh Oehhhhhe Puhhuggg Qehhhlid Ruhhukih Sfgge11u Tv444444
Uhhhhhhe Vhhhhha4 Whhhllrh Xhha4ahh Yhha4444 Zv1248gv [e88888e \\gg84211 ]e22222e ^4ah0000 _000000v \`8400000 a00e1fhf
bgguhhhu c00fgggf d11fhhhf e00ehvge f68s8888 gfhhhf1e hgguhhhh i40c444e j20622ic kggikoki lc44444e m00qllll n00uhhhh
o00ehhhe puhhhugg qfhhhf11 r00mpggg s00fge1u t88u8886 u00hhhhf v00hhha4 w00hhlla x00ha4ah yhhhhf1e z00v248v {644o446
|4444444 }c44344c ~008l200 łc46c44e Ł88aco8f ßcikmhhm ×0ha4ah0 ·0004000 –000v000 −000v000 ♥0avve40 →042v240 ←048v840
↑4el4440 ↓0444le4 ★44veear`;
const GLYPHS = new Map(DRAWN.split(/\s+/).map((entry) => [entry[0], entry.slice(1)]));
/** These are drawn two rows lower. */
const WITH_TAIL = ",;gpqy";

/** Two rows each, by the combining character: grave, acute, circumflex, tilde, dot, diaeresis, ring and caron. */
const ACCENTS: Record<string, string> = {
  "\u0300": "84",
  "\u0301": "24",
  "\u0302": "4a",
  "\u0303": "dm",
  "\u0307": "04",
  "\u0308": "0a",
  "\u030a": "44",
  "\u030c": "a4",
};
/** Cedilla and ogonek. */
const HOOKS: Record<string, string> = { "\u0327": "4c", "\u0328": "23" };
const SPACE = 2;

/** The rows of a letter with its accents, without the empty columns beside it. */
function glyphOf([letter, ...marks]: string): { rows: number[]; width: number } {
  const rows = new Array<number>(LINE_HEIGHT).fill(0);
  if (letter.trim() === "") return { rows, width: SPACE };
  const lay = (digits: string, top: number): void => {
    for (const [index, digit] of [...digits].entries()) rows[top + index] = Number.parseInt(digit, 32);
  };
  lay(GLYPHS.get(letter) ?? (GLYPHS.get("?") as string), ABOVE_LETTER + (WITH_TAIL.includes(letter) ? 2 : 0));
  for (const mark of marks) {
    if (mark in ACCENTS) lay(`${ACCENTS[mark]}0`, /[acegimnopqrsuvwxyz]/.test(letter) ? 2 : 0);
    if (mark in HOOKS) lay(HOOKS[mark], ABOVE_LETTER + LETTER_HEIGHT);
  }
  const used = rows.reduce((all, row) => all | row);
  const right = 31 - Math.clz32(used & -used);
  return { rows: rows.map((row) => row >> right), width: 32 - Math.clz32(used) - right };
}

const glyphsOf = (text: string) => (text.normalize("NFKD").match(/\P{M}\p{M}*/gu) ?? []).map(glyphOf);

export const textWidth = (text: string): number => glyphsOf(text).reduce((sum, { width }) => sum + width + 1, -1);

/** One line of text, LINE_HEIGHT high. A letter that the font lacks shows as "?". */
export function lettering(text: string, colour: Colour): Bitmap {
  const line = new Bitmap(Math.max(1, textWidth(text)), LINE_HEIGHT);
  let left = 0;
  for (const { rows, width } of glyphsOf(text)) {
    for (const [y, row] of rows.entries())
      for (let x = 0; x < width; x++) if ((row >> (width - 1 - x)) & 1) line.pixels[y * line.width + left + x] = colour;
    left += width + 1;
  }
  return line;
}

/** The same with a rim of one pixel, so that it can be read on any ground. */
export function outlined(text: Bitmap, rim: Colour): Bitmap {
  const isNear = (x: number, y: number): boolean =>
    [-2, -1, 0].some((down) => [-2, -1, 0].some((across) => text.at(x + across, y + down) !== 0));
  return new Bitmap(text.width + 2, text.height + 2, (x, y) => text.at(x - 1, y - 1) || (isNear(x, y) ? rim : 0));
}
