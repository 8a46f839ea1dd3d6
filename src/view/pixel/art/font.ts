import { Bitmap } from "./bitmap.ts";
import { CLEAR, type Colour } from "./colours.ts";

export const LETTER_SIZE = 5;
const ADVANCE = LETTER_SIZE + 1;

const LETTERS = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`{|}~";

/** Five rows for each of LETTERS. A row is a digit in base 32, whose highest bit is the leftmost pixel. */
const ROWS =
  "0000044404aa000avavafke5upq4bjcidid440002444284448level44v440004800e00000041248gejlpe4c44eu1egvu1e1uiiv22vgu1ueguhe" +
  "v1244eheheehf1e0404004048248420v0v084248eh604elngeehvhhuhuhufgggfuhhhuvgugvvguggfgjhfhhvhhv444v711hehisihggggvhrlhh" +
  "hpljhehhheuhuggehliduhuihfge1uv4444hhhhehhha4hhlrhha4ahha444v248v64446g8421c444c4ah000000v8400064c4644444c464c08l20";

/** A line of capitals. Accents are dropped, and a letter that the font lacks shows as "?". */
export function lettering(text: string, colour: Colour): Bitmap {
  const plain = text.toUpperCase().normalize("NFD").replace(/\p{M}/gu, "");
  const letters = [...plain].map((letter) => LETTERS.indexOf(LETTERS.includes(letter) ? letter : "?"));
  return new Bitmap(Math.max(1, letters.length * ADVANCE - 1), LETTER_SIZE, (x, y) => {
    const row = Number.parseInt(ROWS[letters[Math.floor(x / ADVANCE)] * LETTER_SIZE + y], 32);
    return (row << (x % ADVANCE)) & 0b10000 ? colour : CLEAR;
  });
}

const LONGEST_LABEL = 4;

/** A few letters within a square: in two lines if one is too long, and smaller if even that is. */
export function labelIn(side: number, text: string, colour: Colour, scale: number): Bitmap {
  const letters = [...text].slice(0, LONGEST_LABEL);
  let label = lettering(letters.join(""), colour);
  if (label.width * scale > side && letters.length > 2) {
    const [first, second] = [letters.slice(0, 2), letters.slice(2)].map((half) => lettering(half.join(""), colour));
    label = new Bitmap(first.width, ADVANCE + LETTER_SIZE)
      .paste(first, 0, 0)
      .paste(second, (first.width - second.width) >> 1, ADVANCE);
  }
  label = label.scaled(scale);
  return label.shrunk(side / Math.max(label.width, label.height));
}
