import { counted, grouped } from "../base/wording.ts";
import type { Standing, Standings } from "./standings.ts";

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** Below this share of different games, the intervals claim too much. */
const VARIED = 0.5;

/** The standings as lines of text. `byBot` adds a table of the bots, the best first. */
export function describeStandings(standings: Standings, byBot: boolean): string[] {
  const { games, draws, meanActions, players, bots } = standings;
  const lines = [
    `${counted(games, "game")} of ${Math.round(meanActions)} actions on average, ${counted(draws, "draw")}`,
    "",
    ...table(
      "player",
      byBot ? players : players.map((each, seat) => ({ ...each, name: `${each.name} (${bots[seat].name})` })),
    ),
  ];
  if (byBot)
    lines.push(
      "",
      ...table(
        "bot",
        bots.toSorted((a, b) => b.score - a.score),
      ),
    );
  const notes = notesOn(standings);
  return notes.length > 0 ? [...lines, "", ...notes] : lines;
}

function table(heading: string, standings: readonly Standing[]): string[] {
  const rows = [
    [heading, "won", "drawn", "lost", "score", "95% interval"],
    ...standings.map(({ name, games, wins, draws, score, interval }) => [
      name,
      ...[wins, draws, games - wins - draws].map(grouped),
      percent(score),
      interval.map(percent).join(" to "),
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join("  "),
  );
}

function notesOn({ games, distinct, unfinished: { stuck, long }, forfeits }: Standings): string[] {
  const notes = forfeits.map(
    ({ bot, message, games, first }) => `${message} (${bot} forfeits ${counted(games, "game")}, first game ${first})`,
  );
  if (long > 0) notes.push(`Counted as draws: ${counted(long, "game")} that went on for too long (see --longest).`);
  if (stuck > 0)
    notes.push(
      `Counted as draws: ${counted(stuck, "game")} in which a player had no legal action. A script should then call endTurn, win or draw.`,
    );
  if (distinct < VARIED * games && forfeits.length === 0)
    notes.push(`The games repeat (${grouped(distinct)} different), so the intervals are too narrow. Try --opening 2.`);
  return notes;
}
