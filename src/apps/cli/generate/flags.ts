import { InvalidArgumentError } from "commander";
import type { Point } from "../../../base/direction.ts";
import { GridotError } from "../../../base/errors.ts";
import { quote, suggest } from "../../../base/wording.ts";
import { EXTRAS, type Extra, type Grade } from "../../../generator/request.ts";
import type { Range } from "../../../generator/search/plan.ts";

export const EXTENSIONS = { json: "json", board: "txt", xsb: "xsb", slc: "slc" };

export interface Flags {
  seed: number;
  count: number;
  grade?: Grade;
  to: keyof typeof EXTENSIONS;
  out?: string;
  force?: boolean;

  like?: number;
  keep?: string[];
  keepCounts?: boolean;
  difficulty?: Range;
  needs?: string[];
  minMoves?: number;
  effort?: number;
  time?: number;
  jobs?: number;
  memory?: number;

  size?: { width: number; height: number };
  stones?: number;
  with?: Extra[];
}

/** A single difficulty stands for those within this share of it, or this amount. */
const TOLERANCE = { share: 0.1, least: 0.5 };
const MOST_EFFORT = 10_000;

export function parseSize(text: string): Flags["size"] {
  const match = /^\s*(\d+)\s*[x×,]\s*(\d+)\s*$/i.exec(text);
  if (!match) throw new InvalidArgumentError("Write the width and height, such as 7x6.");
  return { width: Number(match[1]), height: Number(match[2]) };
}

export function addExtras(text: string, earlier: Extra[] = []): Extra[] {
  const words = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  const extras = words.map((word) => {
    const extra = EXTRAS.find((name) => name === word || name === `${word}s`);
    if (!extra) throw new InvalidArgumentError(`${quote(word)} is unknown; ${suggest(word, EXTRAS)}`);
    return extra;
  });
  return [...earlier, ...extras];
}

export const addText = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function parseDifficulty(text: string): Range {
  const [, first, dash, second] = /^(\d*\.?\d+)(-(\d*\.?\d+)?)?$/.exec(text.replace(/\s/g, "")) ?? [];
  const [least, most] = [Number(first), Number(second ?? Infinity)];
  if (!(least <= most))
    throw new InvalidArgumentError("Write a difficulty such as 12, or a range such as 10-15 or 20-.");
  const tolerance = Math.max(TOLERANCE.least, TOLERANCE.share * least);
  const rounded = (value: number): number => Math.round(10 * value) / 10;
  return dash ? { least, most } : { least: rounded(least - tolerance), most: rounded(least + tolerance) };
}

export function parseEffort(text: string): number {
  if (Number(text) > MOST_EFFORT) throw new InvalidArgumentError(`It is past the limit of ${MOST_EFFORT}.`);
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0, such as 10 or 0.5.");
}

/** The cells of `map` that one `--keep` names: a cell, a rectangle, or all with a glyph. */
export function keptCells(text: string, map: readonly string[]): Point[] {
  const cells = map.flatMap((row, y) => [...row].map((glyph, x) => ({ x, y, glyph })));
  const corners = /^(\d+),(\d+)(?:-(\d+),(\d+))?$/.exec(text.replace(/[\s()]/g, ""));
  if (corners) {
    const [x1, y1, x2 = x1, y2 = y1] = corners.slice(1).filter(Boolean).map(Number);
    if (Math.max(x1, x2) >= map[0].length || Math.max(y1, y2) >= map.length)
      throw new GridotError(
        `--keep ${quote(text)} is off the board, which ends at ${map[0].length - 1},${map.length - 1}`,
      );
    return cells.filter(({ x, y }) => (x - x1) * (x - x2) <= 0 && (y - y1) * (y - y2) <= 0);
  }
  const drawn = cells.filter(({ glyph }) => glyph === text);
  if (drawn.length > 0) return drawn;
  throw new GridotError(`--keep ${quote(text)} names no cell; write X,Y or X,Y-X,Y, or a glyph of the level's map`);
}
