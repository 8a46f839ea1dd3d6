import { usage } from "../../scene/input/actions.ts";
import { pieceText, styleOf } from "../../view/text/board.ts";
import { fitted, type Line, widthOf } from "../../view/text/lines.ts";
import { pictureOf } from "../../view/text/picture.ts";
import { THEME } from "../../view/text/theme.ts";
import { actionHints, commandHints, type KeyHint } from "./key-hints.ts";
import type { Session } from "./session.ts";
import { lineCommands } from "./typed.ts";

/** A large board's pieces are looked for this far from its focus. */
const LEGEND_REACH = 50;

function table(rows: readonly KeyHint[]): Line[] {
  const width = Math.max(...rows.map(([keys]) => widthOf(keys)));
  return rows.map(([keys, meaning]) => ["  ", [fitted(keys, width), THEME.key], `  ${meaning}`]);
}

/** One line for each kind of thing on the board. */
function legend({ game, say }: Session, isPlain: boolean): Line[] {
  const picture = pictureOf(game.scene, game.tree);
  const { focus } = picture;
  const lines = new Map<string, Line>();
  for (let y = focus.y - LEGEND_REACH; y < focus.y + LEGEND_REACH; y++)
    for (let x = focus.x - LEGEND_REACH; x < focus.x + LEGEND_REACH; x++)
      for (const piece of picture.at(x, y)) {
        const title = game.scene.legend.tiles.get(piece.glyph)?.title;
        const text = isPlain ? piece.glyph : pieceText(piece);
        if (title === undefined || lines.has(title) || text.trim() === "") continue;
        lines.set(title, ["  ", [fitted(text, 2), styleOf(piece.appearance)], `  ${say(title)}`]);
      }
  return [...lines.values()];
}

/** The help page of one game, all of it from its scene. */
export function gameHelp(session: Session, isPlain: boolean): Line[] {
  const { game, controls, words, say } = session;
  const { description, notes, examples = [] } = game.scene.data;
  const section = (title: string, lines: Line[]): Line[] =>
    lines.length > 0 ? [[], [[title, THEME.strong]], ...lines] : [];
  const byLines = isPlain || controls.keyed.length === 0;
  const commands = byLines ? lineCommands(session) : controls.commands;
  const keys = [...actionHints(session, isPlain), ...commandHints(session, commands, byLines)];
  const typed = controls.typed.map((action): KeyHint => [usage(action), say(action.title ?? "")]);
  return [
    ...[description, notes].flatMap((text) => (text ? [[say(text)]] : [])),
    ...section(words.pieces, legend(session, isPlain)),
    ...section(words.commandList, table(typed)),
    ...section(
      words.examples,
      examples.map((line) => [`  ${line}`]),
    ),
    ...section(words.keys, table(keys)),
  ];
}
