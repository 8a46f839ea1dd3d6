import type { Game } from "../game/game.ts";
import type { Bitmap } from "../view/pixel/art/bitmap.ts";
import { Picture } from "../view/pixel/picture.ts";

const LOG_LINES = 10;

/** The whole board in the legend's glyphs, or the end of the log where there is no board; then the state. */
export function textOf({ board, log, state, status }: Game): string {
  const values = Object.entries(state).map(([name, value]) => `${name} ${value}`);
  return [...(board.height > 0 ? board.rows() : log.slice(-LOG_LINES)), [status, ...values].join(", ")].join("\n");
}

export function pixelsOf(game: Game): Bitmap {
  return new Picture({ game }).draw();
}
