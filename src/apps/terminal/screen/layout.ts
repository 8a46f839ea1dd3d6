// The parts that full screens are put together from.

import type { KeyHint } from "../../../play/input/key-hints.ts";
import type { Play } from "../../../play/play.ts";
import type { Session } from "../../../play/session/session.ts";
import type { Rect, TextCanvas } from "../../../view/text/canvas.ts";
import { fitted, flow, type Line, lineWidth, widthOf, wrap } from "../../../view/text/lines.ts";
import { THEME } from "../../../view/text/theme.ts";

/** On a narrower screen, nothing stands beside the board or the log. */
export const LEAST_WIDTH_FOR_PANEL = 60;

export const styled = (text: string, columns: number, tone: keyof typeof THEME): Line[] =>
  wrap(text, columns).map((line) => [[line, THEME[tone]]]);

const MOST_NOTICE_LINES = 6;

export const noticeLines = ({ notice }: Pick<Play, "notice">, columns: number): Line[] =>
  notice ? styled(notice.text, columns, notice.tone).slice(0, MOST_NOTICE_LINES) : [];

/** A key that does nothing just now is greyed out. */
export type ShownHint = readonly [...KeyHint, isDisabled?: boolean];

export const hintLine = ([keys, meaning, isDisabled]: ShownHint): Line => [
  [keys, isDisabled ? THEME.rule : THEME.key],
  [` ${meaning}`, isDisabled ? THEME.rule : THEME.quiet],
];

/** Draws a title with `status` above and the keys below. Returns the room between them. */
export function drawFrame(
  canvas: TextCanvas,
  title: string,
  status: readonly Line[],
  keys: readonly ShownHint[],
): Rect {
  const width = canvas.width - 2;
  const statusLines = flow(status, width, "   ");
  const statusWidth = lineWidth(statusLines[0] ?? []);
  const isBeside = statusLines.length === 1 && statusWidth + Math.min(widthOf(title), width >> 1) + 2 <= width;
  canvas.write(1, 0, fitted(title, isBeside ? width - statusWidth - 2 : width), THEME.title);
  if (isBeside) canvas.line(1 + width - statusWidth, 0, statusLines[0]);
  else canvas.lines({ x: 1, y: 1, width, height: statusLines.length }, statusLines);
  const top = isBeside ? 1 : 1 + statusLines.length;
  // On a small screen the game needs the rows more.
  const keyLines = flow(keys.map(hintLine), width).slice(0, Math.max(1, canvas.height >> 3));
  const bottom = canvas.height - keyLines.length;
  canvas.lines({ x: 1, y: bottom, width, height: keyLines.length }, keyLines);
  return { x: 1, y: top, width, height: Math.max(0, bottom - top) };
}

/** Writes `lines` at the foot of `room`, and returns what is left of it. */
export function drawFoot(canvas: TextCanvas, room: Rect, lines: readonly Line[], least = 0): Rect {
  const height = Math.min(room.height, Math.max(lines.length, least));
  const shown = Math.min(height, lines.length);
  canvas.lines({ ...room, y: room.y + room.height - shown, height: shown }, lines);
  return { ...room, height: room.height - height };
}

/** Writes `lines` at the head of `room`, and returns what is left of it. */
export function drawHead(canvas: TextCanvas, room: Rect, lines: readonly Line[]): Rect {
  const height = Math.min(room.height, lines.length);
  canvas.lines(room, lines);
  return { ...room, y: room.y + height, height: room.height - height };
}

/** The inner width of a box that would like `wanted` columns. */
export const boxWidth = (canvas: TextCanvas, wanted: number): number => Math.max(1, Math.min(wanted, canvas.width - 6));

/** Draws an empty box in the middle or at the foot, and returns its inside. */
export function drawBox(canvas: TextCanvas, title: string, width: number, rows: number, isAtFoot: boolean): Rect {
  const height = Math.max(1, Math.min(rows, canvas.height - 2));
  const [x, y] = [(canvas.width - width - 6) >> 1, (canvas.height - height - 2) >> (isAtFoot ? 0 : 1)];
  const rule = "─".repeat(width + 4);
  canvas.write(x, y, `╭${rule}╮`, THEME.quiet);
  for (let row = 1; row <= height; row++) canvas.write(x, y + row, `│${" ".repeat(width + 4)}│`, THEME.quiet);
  canvas.write(x, y + height + 1, `╰${rule}╯`, THEME.quiet);
  if (title) canvas.write(x + 2, y, ` ${fitted(title, width).trimEnd()} `, THEME.title);
  canvas.cursor = undefined;
  return { x: x + 3, y: y + 1, width, height };
}

/** "Turn Red", in a game with players. */
export function turnItems({ turn, words }: Session): Line[] {
  if (!turn) return [];
  return [
    [
      [`${words.turn} `, THEME.quiet],
      [turn.name, { ...THEME.strong, ...(turn.color && { color: turn.color }) }],
    ],
  ];
}
