import { GridotError } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import type { LevelData, TextFormat } from "./level.ts";
import { compressMoves, parseMoves } from "./moves.ts";
import { readBack, sameRows } from "./read-back.ts";
import { playMoves } from "./text/sokoban-rows.ts";
import { CONTROLS, FORMATS, linesOf, oneLine, spellRows, xmlText } from "./text/spelling.ts";

export { rewriteLevel } from "./replace-level.ts";

export type WrittenFormat = TextFormat | "json";

const DETAILS = {
  title: "the title",
  author: "the author",
  notes: "the notes",
  solution: "the solution",
  progress: "the unfinished game",
} as const;
type Detail = keyof typeof DETAILS;

const LOST: Record<WrittenFormat, Detail[]> = {
  json: [],
  xsb: [],
  board: ["solution", "progress"],
  slc: ["notes", "solution", "progress"],
  lay: ["title", "author", "notes", "solution", "progress"],
};

/** What `writeLevels` would leave out of these levels, such as "the solution". */
export function droppedBy(levels: readonly LevelData[], format: WrittenFormat): string[] {
  // A lone level's notes fit in the description of its SLC collection.
  const lost = LOST[format].filter((key) => !(format === "slc" && key === "notes" && levels.length === 1));
  const dropped: string[] = lost.filter((key) => levels.some((level) => level[key])).map((key) => DETAILS[key]);
  const texts = levels.flatMap(({ title, author, notes }) => [title, author, notes]).join("");
  return format !== "json" && texts.search(CONTROLS) >= 0 ? [...dropped, "control characters"] : dropped;
}

/** The text of a file with these levels. Refuses any level that would not read back the same. */
export function writeLevels(levels: readonly LevelData[], format: WrittenFormat): string {
  if (levels.length === 0) throw new GridotError("there is no level to write");
  if (format === "json") return writeJson(levels);

  const { name } = FORMATS[format];
  if (levels.length > 1 && (format === "board" || format === "lay"))
    throw new GridotError(`${name} holds one level, not ${levels.length}; pick one with --level, or use JSON`);
  const spelled = levels.map((level, index): LevelData => {
    const label = levels.length > 1 ? `level ${index + 1}` : "this level";
    if ((format === "board") !== (level.target !== undefined))
      throw new GridotError(`${name} ${level.target ? "cannot hold the target of" : "needs a target for"} ${label}`);
    const target = level.target && spellRows(level.target, format, label);
    return { ...level, map: spellRows(level.map, format, label), target };
  });

  const text = `${writeLines(spelled, levels, format).join("\n")}\n`;
  const read = readBack(text);
  const changed = levels.findIndex((level, index) => !sameRows(read[index]?.(), level));
  if (changed >= 0) throw new GridotError(`${name} cannot hold level ${changed + 1}: ${NEEDS[format]}; use JSON`);
  return text;
}

const NEEDS: Record<TextFormat, string> = {
  board: "the map and the target must be of one size, within the limit",
  xsb: "a board must have a player and walls all round, and be within the limit",
  slc: "a board must be within the limit",
  lay: "a maze must have walls all round, and its ghosts must come in the turn b, p, i, c",
};

function writeLines(spelled: LevelData[], levels: readonly LevelData[], format: TextFormat): string[] {
  if (format === "board") return boardLines(spelled[0]);
  if (format === "lay") return spelled[0].map;
  if (format === "slc") return slcLines(levels);
  return spelled.flatMap((level, index) => [...(index > 0 ? [""] : []), ...xsbLines(level, levels[index].map)]);
}

function writeJson(levels: readonly LevelData[]): string {
  const game = levels[0].extends;
  const other = levels.find((level) => level.extends !== game);
  if (other)
    throw new GridotError(`one file cannot hold levels of both ${quote(game ?? "")} and ${quote(other.extends ?? "")}`);
  const bodies = levels.map(({ title, author, notes, map, target, solution, progress }) => {
    return { title, author, notes, map, target, solution, progress };
  });
  const body = bodies.length === 1 ? bodies[0] : { levels: bodies };
  return jsonText({ version: 1, extends: game, ...body });
}

/** JSON that is safe to print: JSON.stringify escapes only the first 32 control characters. */
export function jsonText(data: unknown): string {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(data, null, 2).replace(CONTROLS, escaped)}\n`;
}

const field = (key: string, value?: string) => (oneLine(value) ? [`${key}: ${oneLine(value)}`] : []);

/** Plain lines on top where they read back as they were, and otherwise lines with keys. */
function boardLines({ title, author, notes, map, target = [] }: LevelData): string[] {
  const body = [`${map[0].length} ${map.length}`, ...map, "-", ...target];
  const noteLines = linesOf(notes).map((line) => line.trim());
  const plain = [...linesOf(oneLine(title)), ...field("Author", author), ...noteLines, ...body];
  const read = readBack(plain.join("\n"))[0]?.();
  const survives = read && (read.title ?? "") === oneLine(title) && (read.notes ?? "") === noteLines.join("\n");
  if (survives && sameRows(read, { map, target })) return plain;
  return [...field("Title", title), ...field("Author", author), ...noteLines.map((line) => `Note: ${line}`), ...body];
}

function xsbLines({ title, author, notes, map, solution, progress }: LevelData, cells: string[]): string[] {
  // A ";" keeps any reader from taking a line of notes for a row or a key.
  const comment = linesOf(notes).map((line) => (/^[\s;]|[#:]/.test(line) ? `; ${line}` : line));
  return [
    ...map,
    ...field("Title", title),
    ...field("Author", author),
    ...(comment.length > 0 ? ["Comment:", ...comment, "Comment-End:"] : []),
    ...moveLines("Solution:", cells, solution),
    ...moveLines("Snapshot:", cells, progress),
  ];
}

function moveLines(label: string, map: string[], moves = ""): string[] {
  const expanded = parseMoves(moves);
  if (!expanded) return [];
  const { spelled } = playMoves(map, expanded);
  const lurd = /\d/.test(moves) ? compressMoves(spelled) : spelled;
  // Lines end after a letter, so that no count is parted from its move.
  return [label, ...(lurd.match(/.{1,69}[^a-z]*[a-z]?[^a-z]*$|.{1,69}[^a-z]*[a-z]/gi) ?? [])];
}

function slcLines(levels: readonly LevelData[]): string[] {
  const most = (measure: (map: string[]) => number) => levels.reduce((max, { map }) => Math.max(max, measure(map)), 0);
  const notes = levels.length === 1 ? linesOf(levels[0].notes).map(xmlText).join("\n") : "";
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    "<SokobanLevels>",
    `  <Title>${levels.length === 1 ? xmlText(oneLine(levels[0].title)) : ""}</Title>`,
    `  <Description>${notes}</Description>`,
    `  <LevelCollection MaxWidth="${most((map) => map[0].length)}" MaxHeight="${most((map) => map.length)}">`,
    ...levels.flatMap(({ title, author, map }, index) => {
      const id = xmlText(oneLine(title)) || index + 1;
      const copyright = author ? ` Copyright="${xmlText(oneLine(author))}"` : "";
      return [
        `    <Level Id="${id}" Width="${map[0].length}" Height="${map.length}"${copyright}>`,
        ...map.map((row) => `      <L>${row.trimEnd()}</L>`),
        "    </Level>",
      ];
    }),
    "  </LevelCollection>",
    "</SokobanLevels>",
  ];
}
