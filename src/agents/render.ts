import type { Game } from "../game/game.ts";
import { Bitmap } from "../view/pixel/art/bitmap.ts";
import { Picture } from "../view/pixel/picture.ts";

const LOG_LINES = 10;
/** In pixels: room for the status line to grow as its numbers get longer. */
const SPARE_WIDTH = 32;

/** The whole board in the legend's glyphs, or the end of the log where there is no board; then the state. */
export function textOf({ board, log, state, status }: Game): string {
  const values = Object.entries(state).map(([name, value]) => `${name} ${value}`);
  return [...(board.height > 0 ? board.rows() : log.slice(-LOG_LINES)), [status, ...values].join(", ")].join("\n");
}

const pictureOf = (game: Game): Picture => new Picture({ game });

/** Draws frames that all have one size, as a video needs: that of the largest level's picture. */
export class FramePainter {
  private readonly width: number;
  private readonly height: number;

  constructor(levels: readonly Game[]) {
    const pictures = levels.map(pictureOf);
    // Video encoders need even sides.
    const largest = (side: "width" | "height"): number =>
      2 * Math.ceil(pictures.reduce((most, picture) => Math.max(most, picture[side]), 0) / 2);
    this.width = largest("width") + SPARE_WIDTH;
    this.height = largest("height");
  }

  /** A smaller picture is centred, and a larger one is scaled down. */
  draw(game: Game): Bitmap {
    const { width, height } = this;
    const whole = pictureOf(game).draw();
    const picture = whole.shrunk(Math.min(width / whole.width, height / whole.height));
    const frame = new Bitmap(width, height);
    frame.pixels.fill(whole.at(0, 0));
    return frame.paste(picture, (width - picture.width) >> 1, (height - picture.height) >> 1);
  }
}
