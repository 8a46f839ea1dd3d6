import type { Problem } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { quote } from "../../base/wording.ts";
import { readHeading } from "../text/heading.ts";
import {
  assemble,
  type Line,
  type ParsedLevel,
  type Row,
  SIDE_LIMIT,
  type Source,
  throwProblems,
} from "../text/source.ts";

export const LAY_ROW = /^\s*%[% .oPG1-4]*$/i;
const MISTYPED_WALL = /^\s*%%\S*%$/;
const GHOSTS = "bpic";
const GLYPHS: Record<string, string> = { "%": "#", P: "@", ".": ".", O: "o", " ": " ", "\u00a0": " " };

/** Reads a Berkeley Pac-Man layout. */
export function readLay(source: Source): ParsedLevel {
  const heading: Line[] = [];
  const lines: Line[] = [];
  for (const line of source.lines()) {
    if (lines.length === 0 && !LAY_ROW.test(line.text) && !MISTYPED_WALL.test(line.text)) heading.push(line);
    else if (/%|^[ .oPG1-4]+$/.test(line.text)) lines.push(line);
    if (lines.length > LIMITS.boardSide) throw source.error(`this maze is past ${SIDE_LIMIT}`, line.start);
  }
  if (lines.length === 0) throw source.error('there is no maze; its first row is a wall of "%"', source.start);

  const indent = Math.min(...lines.map(({ text }) => text.length - text.trimStart().length));
  const problems: Problem[] = [];
  const ghosts: { rank: number; x: number; y: number }[] = [];
  const cells = lines.map(({ text, start }, y) => {
    if (text.length - indent > LIMITS.boardSide) throw source.error(`this maze is past ${SIDE_LIMIT}`, start);
    return [...text.slice(indent)].map((character, x) => {
      const glyph = GLYPHS[character.toUpperCase()];
      if (/[G1-4]/i.test(character)) ghosts.push({ rank: Number(character) || 1, x, y });
      else if (!glyph && problems.length < LIMITS.problems) {
        const message = `${quote(character)} is not a glyph of a .lay maze; use % . o P G, 1 to 4 or a space`;
        problems.push(source.problem(message, start + indent + x));
      }
      return glyph;
    });
  });
  throwProblems(problems);
  ghosts.sort((a, b) => a.rank - b.rank);
  for (const [turn, { x, y }] of ghosts.entries()) cells[y][x] = GHOSTS[turn % GHOSTS.length];

  const map = lines.map(({ start, end }, y): Row => ({ glyphs: cells[y].join(""), start: start + indent, end }));
  const { details, title } = readHeading(heading);
  return assemble(source, "lay", details, { map, title }, "#");
}
