import { summarize } from "../../../analysis/summary.ts";
import {
  FIGURES,
  firstNeedText,
  isSettled,
  LEGEND,
  type LevelResult,
  moveText,
  type PlaytestResult,
  playtestRemarks,
  playtestText,
  remarksOf,
} from "./results.ts";

const BAR_CELLS = 16;
const SHOWN_MOVES = 6;

/** Rows with their columns lined up. Those in `toRight` are aligned on the right. */
function aligned(rows: readonly (readonly string[])[], toRight: (column: number) => boolean = () => false): string[] {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (text: string, column: number): string => text[toRight(column) ? "padStart" : "padEnd"](widths[column]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** The figures of each level, with the difficulty curve as bars, and then what the set is like. */
export function levelLines(levels: readonly LevelResult[]): string[] {
  const isSet = levels.length > 1;
  const hardest = levels.reduce((most, { analysis }) => Math.max(most, analysis.difficulty ?? 0), 1);
  const headings = Object.keys(FIGURES);
  const [head, ...rows] = aligned(
    [
      ["level", ...headings, "", ""],
      ...levels.map(({ name, title, analysis }) => [
        name,
        ...Object.values(FIGURES).map((text) => text(analysis)),
        isSet ? "#".repeat(Math.ceil((BAR_CELLS * (analysis.difficulty ?? 0)) / hardest)) : "",
        title,
      ]),
    ],
    (column) => column > 0 && column <= headings.length,
  );
  const remarks = (level: LevelResult): string[] => [...(isSet ? [] : details(level)), ...remarksOf(level)];
  const lines = [head, ...levels.flatMap((level, at) => [rows[at], ...remarks(level).map((line) => `  ${line}`)])];
  const { order, rules } = summarize(levels.map(({ analysis }) => analysis));
  if (order.length > 1) lines.push("", `easiest first: ${order.map((index) => levels[index].name).join(", ")}`);
  if (rules.length > 0) {
    const listed = rules.map((use) => [String(use.index), firstNeedText(use, levels), use.rule]);
    lines.push("", ...aligned([["rule", "first needed in", ""], ...listed]));
  }
  if (!levels.every(({ analysis }) => isSettled(analysis))) lines.push("", LEGEND);
  return lines;
}

/** What there is room for when one level is shown. */
function details({ solution, analysis: { fatalMoves } }: LevelResult): string[] {
  const win = solution.moves ?? solution.inputs?.join(", ");
  const traps = fatalMoves?.toSorted((a, b) => Number(a.always) - Number(b.always)).map(moveText) ?? [];
  const more = traps.length > SHOWN_MOVES ? `, and ${traps.length - SHOWN_MOVES} more` : "";
  return [
    ...(win ? [`solution: ${win}`] : []),
    ...(traps.length > 0 ? [`fatal moves: ${traps.slice(0, SHOWN_MOVES).join(", ")}${more}`] : []),
  ];
}

export const playtestLines = (playtest: PlaytestResult): string[] => [
  `${playtest.game} level ${playtest.level}: ${playtestText(playtest)}`,
  ...playtestRemarks(playtest).map((line) => `  ${line}`),
];
