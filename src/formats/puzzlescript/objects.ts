// The OBJECTS section: a name, a line of colours, and maybe a sprite.

import { counted, quote } from "../../base/wording.ts";
import { type Complain, forkMistake, type Word } from "../../rules/rewrite/language/words.ts";
import type { Line } from "../text/source.ts";
import { CLEAR, colourOf, type Palette } from "./palettes.ts";
import { colourMistake } from "./prelude.ts";
import { wordsIn } from "./sections.ts";

export const SPRITE_SIDE = 5;
const SPRITE_ROW = /^[.\d][.\d\s]*$|^[.\d]{5}/;
const NAME = /^[\p{L}\p{N}_]/u;
/** A glyph may follow the name without a space, as in "Wall#". */
const NAME_WORD = /^[\p{L}\p{N}_]+(?=[^\s\p{L}\p{N}_](?!\S))|\S+/gu;
const FORK_TRANSFORM = /^(copy|rot|flip|shift|translate|scale|text|canvas):/;

export interface GameObject {
  readonly name: Word;
  /** Its further names. */
  readonly aliases: readonly Word[];
  colours: string[] | undefined;
  /** Rows of colours. Without any, it is a square of its first colour. */
  readonly pixels: string[][];
}

export function readObjects(lines: readonly Line[], palette: Palette, complain: Complain): GameObject[] {
  const objects: GameObject[] = [];
  for (const line of lines) {
    const { text, start, blanks } = line;
    const last = objects.at(-1);
    const fork = wordsIn(line).find((word) => FORK_TRANSFORM.test(word.text));
    const isRow = SPRITE_ROW.test(text) && (blanks === 0 || text.length === SPRITE_SIDE);
    const rows = last?.colours ? last.pixels.length : SPRITE_SIDE;
    if (fork) complain(forkMistake(quote(fork.text)), fork.at);
    if (last && !last.colours && blanks === 0) last.colours = readColours(line, palette, complain);
    else if (last && rows < SPRITE_SIDE && isRow) readRow(line, last, complain);
    else if (last && isRow && text.length >= SPRITE_SIDE && blanks === 0)
      complain(`this row is ignored, as a sprite has ${SPRITE_SIDE} rows`, start, true);
    else if (rows > 0 && rows < SPRITE_SIDE && blanks === 0 && text.length === SPRITE_SIDE) {
      complain('a row of a sprite is digits, and "." where it is clear', start + text.search(/[^.\d]/));
      last?.pixels.push([]);
    } else if (!NAME.test(text))
      complain("this line is ignored; an object's name is letters and digits, and a glyph may follow it", start, true);
    else if (fork?.at !== start) objects.push(objectOf(line, complain));
  }
  for (const { name, colours } of objects)
    if (!colours) complain(`${quote(name.text)} has no colour; write one on the line below it, such as "red"`, name.at);
  return objects;
}

function objectOf(line: Line, complain: Complain): GameObject {
  const [name, ...aliases] = wordsIn(line, NAME_WORD).filter(({ text }) => !FORK_TRANSFORM.test(text));
  if (/\w:\w/.test(name.text)) complain(forkMistake(`a name with tags, such as ${quote(name.text)},`), name.at);
  return { name, aliases, colours: undefined, pixels: [] };
}

/** Colours need no spaces between them. */
function readColours(line: Line, palette: Palette, complain: Complain): string[] {
  const colour = new RegExp(`#(?:[\\da-f]{3}){1,2}|${[...palette.keys()].join("|")}`, "gy");
  return wordsIn(line, /#?[^\s#]+|#/g).flatMap(({ text, at }) => {
    const parts = text.match(colour) ?? [];
    if (parts.join("") === text) return parts.map((part) => colourOf(part, palette) ?? CLEAR);
    complain(colourMistake(text, palette), at);
    return CLEAR;
  });
}

function readRow(line: Line, { name, colours = [], pixels }: GameObject, complain: Complain): void {
  const all = wordsIn(line, /\S/g);
  const digits = all.slice(0, SPRITE_SIDE);
  if (all.length !== SPRITE_SIDE)
    complain(`a sprite is ${SPRITE_SIDE} pixels wide, and this row has ${all.length}`, line.start, true);
  const unknown = digits.find(({ text }) => Number(text) >= colours.length);
  if (unknown) {
    const has = counted(colours.length, "colour");
    complain(
      `${quote(name.text)} has ${has}, numbered from 0, so ${unknown.text} is left clear; add a colour`,
      unknown.at,
      true,
    );
  }
  pixels.push(digits.map(({ text }) => colours[Number(text)] ?? CLEAR));
}
