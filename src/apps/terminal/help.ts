// The pages that are only read: help and scores.

import type { Menu, MenuTable } from "../../play/menu.ts";
import type { Session } from "../../play/session/session.ts";
import { pieceText, styleOf } from "../../view/text/board.ts";
import { fitted, type Line, widthOf } from "../../view/text/lines.ts";
import { pictureOf } from "../../view/text/picture.ts";
import { THEME } from "../../view/text/theme.ts";
import type { TerminalApp } from "./app.ts";
import { isPrompted, lineHints } from "./typed.ts";

/** A large board's pieces are looked for this far from its focus. */
const LEGEND_REACH = 50;
const FIGURE = /^-?\d+(\.\d*)?\*?$/;

const section = (title: string | undefined, lines: Line[]): Line[] =>
  lines.length > 0 ? [[], ...(title ? [[[title, THEME.strong] as const]] : []), ...lines] : [];

/** The columns line up, and figures stand to the right of theirs. */
function tableLines({ title, rows, marked }: MenuTable): Line[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => widthOf(row[column]))));
  const lines = rows.map((row, index): Line => {
    const cells = row.map((text, column) => {
      if (FIGURE.test(text)) return text.padStart(widths[column]);
      return column < row.length - 1 ? fitted(text, widths[column]) : text;
    });
    const isMine = index === marked;
    const rest = cells.slice(1).join("  ").trimEnd();
    return [
      [isMine ? "▸ " : "  ", THEME.title],
      [cells[0], THEME.key],
      rest && "  ",
      [rest, isMine ? THEME.selected : {}],
    ];
  });
  return section(title, lines);
}

/** One line for each kind of thing on the board. */
function legend({ game, localize }: Session, byLines: boolean): Line[] {
  const picture = pictureOf(game.scene, game.tree);
  const { focus } = picture;
  const lines = new Map<string, Line>();
  for (let y = focus.y - LEGEND_REACH; y < focus.y + LEGEND_REACH; y++)
    for (let x = focus.x - LEGEND_REACH; x < focus.x + LEGEND_REACH; x++)
      for (const piece of picture.at(x, y)) {
        // What a script has made stands in no legend.
        const title = game.scene.legend.entries.get(piece.glyph)?.title ?? (piece.id ? piece.lookName : undefined);
        const text = byLines ? piece.glyph : pieceText(piece);
        if (title === undefined || lines.has(title) || text.trim() === "") continue;
        lines.set(title, ["  ", [fitted(text, 2), styleOf(piece.appearance)], `  ${localize(title)}`]);
      }
  return [...lines.values()];
}

/** A menu's text and tables. The help of a game in play gains its pieces, and the words that stand in for keys. */
export function pageLines({ play: { session }, words, byLines }: TerminalApp, menu: Menu): Line[] {
  const paragraphs = (menu.text ?? []).map((text) => [text]);
  const { tables = [] } = menu;
  if (menu.kind !== "help" || !session) return [...paragraphs, ...tables.flatMap(tableLines)];
  const keys = { title: session.words.keys, rows: lineHints(session) };
  const shown = byLines || isPrompted(session) ? tables.with(-1, keys) : tables;
  return [...paragraphs, ...section(words.pieces, legend(session, byLines)), ...shown.flatMap(tableLines)];
}
