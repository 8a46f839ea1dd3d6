/** Red in the lowest byte and opacity in the highest, which is the order of a canvas's bytes. */
export type Colour = number;

export const CLEAR: Colour = 0;
export const BLACK: Colour = 0xff000000;
export const WHITE: Colour = 0xffffffff;

/** Far enough apart to tell stones of neighbouring letters from one another. */
const KINDS = "#f2694f #4aa8ff #62cf6b #f5c542 #c07cf2 #3fd6c8 #ff8fc0 #f59a3c #a9d443 #8a93ff #c9a27e".split(" ");

export const colourOf = (red: number, green: number, blue: number, opacity: number): Colour =>
  (red | (green << 8) | (blue << 16) | (opacity << 24)) >>> 0;

/** `#rgb`, `#rrggbb`, or either with an opacity. */
export function parseColour(text: string | undefined): Colour | undefined {
  const digits = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text ?? "")?.[1];
  if (!digits) return undefined;
  const pairs = (digits.length < 6 ? digits.replace(/./g, "$&$&") : digits).padEnd(8, "f").match(/../g) ?? [];
  return Number.parseInt(pairs.toReversed().join(""), 16);
}

/** A colour as written, or else one that is the same for equal texts, whatever their letter case. */
export function colourFor(text: string): Colour {
  let sum = 1;
  for (const character of text.toUpperCase()) sum += character.charCodeAt(0);
  return parseColour(text) ?? (parseColour(KINDS[sum % KINDS.length]) as Colour);
}

/** `from`, moved by a share of the way toward `to`. It keeps the opacity of `from`. */
export function mix(from: Colour, to: Colour, share: number): Colour {
  let mixed = from & BLACK;
  for (let shift = 0; shift < 24; shift += 8) {
    const start = (from >>> shift) & 0xff;
    mixed |= Math.round(start + (((to >>> shift) & 0xff) - start) * share) << shift;
  }
  return mixed >>> 0;
}

/** Shadows lean toward blue, as a painter's do. */
const SHADOW: Colour = 0xff200c08;

export const lighter = (colour: Colour, share = 0.45): Colour => mix(colour, WHITE, share);
export const darker = (colour: Colour, share = 0.35): Colour => mix(colour, SHADOW, share);

/** What the four tint characters of a sprite stand for. */
export function shadesOf(tint: Colour): Record<string, Colour> {
  return { "#": tint, "+": lighter(tint), "-": darker(tint), "=": darker(tint, 0.75) };
}

export const channelsOf = (colour: Colour): number[] => [colour & 0xff, (colour >>> 8) & 0xff, (colour >>> 16) & 0xff];

/** As `#rrggbb`, without its opacity. */
export const hexOf = (colour: Colour): string =>
  `#${channelsOf(colour)
    .map((channel) => channel.toString(16).padStart(2, "0"))
    .join("")}`;

export function multiply(colour: Colour, by: Colour): Colour {
  const part = (shift: number): number => Math.round((((colour >>> shift) & 0xff) * ((by >>> shift) & 0xff)) / 0xff);
  return colourOf(part(0), part(8), part(16), part(24));
}

/** `share` is from 0 to 1. */
export const withOpacity = (colour: Colour, share: number): Colour =>
  ((colour & 0xffffff) | (Math.round(0xff * share) << 24)) >>> 0;

/** Whether dark letters show better on it than light ones. */
export const isLight = (colour: Colour): boolean =>
  colour >>> 24 > 0x80 && (colour & 0xff) + 2 * ((colour >>> 8) & 0xff) > 300;
