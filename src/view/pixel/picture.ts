// A whole game in one bitmap, for a PNG or a frame of a GIF.

import type { Game } from "../../game/game.ts";
import { arenaOf } from "../arena.ts";
import { shownRegion } from "../camera.ts";
import { staticTree } from "../target.ts";
import type { Show } from "../timeline/show.ts";
import { Bitmap } from "./art/bitmap.ts";
import { type Colour, darker, lighter, WHITE } from "./art/colours.ts";
import { LINE_HEIGHT, lettering, textWidth } from "./art/font.ts";
import { aim, drawBare, drawStage, rimOf, sizeOfRegion } from "./board.ts";
import { shownValue } from "./figures.ts";
import { drawPanel, PANEL_WIDTH } from "./panel.ts";
import { NOWHERE, Stage } from "./stage.ts";

const MARGIN = 6;
const LOG_LINES = 3;
const NARROWEST = { board: 108, log: 264 };
const LONGEST_LINE = 100;

/** What is drawn: a game as it is, or as its show has it. */
export interface Subject {
  readonly game: Game;
  readonly show?: Show;
}

const stageOf = ({ game, show }: Subject): Stage => new Stage(game.scene, game.tree, NOWHERE, show);

function statusOf({ state }: Game): string {
  const values = Object.entries(state).map(([name, value]) => `${name} ${shownValue(value)}`);
  return values.join("  ").slice(0, LONGEST_LINE);
}

/** The board alone. Its `width` and `height` are those at a scale of 1. */
export class BarePicture {
  readonly width: number;
  readonly height: number;
  private readonly stage: Stage;

  constructor(
    subject: Subject,
    private readonly cell: number,
  ) {
    this.stage = stageOf(subject);
    const [width, height] = sizeOfRegion(this.stage.spriteCache, shownRegion(this.stage), cell);
    const [left, top, right, bottom] = rimOf(this.stage.scene);
    [this.width, this.height] = [left + width + right, top + height + bottom];
  }

  draw(scale = 1): Bitmap {
    return drawBare(this.stage, this.cell * scale);
  }
}

/** The board with its target and status, or else the arena and the end of the log. Its size never changes. */
export class Picture {
  /** At a scale of 1. */
  readonly width: number;
  readonly height: number;
  private readonly stage: Stage;
  private readonly cell: number;
  private goal: Stage | undefined;
  private target: Bitmap | undefined;
  /** What the side panel takes of the width. */
  private readonly side: number;

  /** There is room for the figures and the status of `last`, where the show will end. A cell has `cell` pixels. */
  constructor(
    private readonly subject: Subject,
    last = subject.game,
    cell?: number,
  ) {
    const { board, scene } = subject.game;
    this.stage = stageOf(subject);
    const { spriteCache } = this.stage;
    const arena = arenaOf(last);
    // An arena is enlarged to about the width of the log.
    this.cell = (cell ?? spriteCache.tile) * (arena ? Math.ceil(NARROWEST.log / arena.width / spriteCache.tile) : 1);
    this.side = scene.data.panel && board.height > 0 ? PANEL_WIDTH + MARGIN : 0;
    const [width, height] = sizeOfRegion(spriteCache, shownRegion(arena ? last : subject.game), this.cell);
    if (board.height > 0) {
      const boards = scene.target ? 2 * width + 2 * MARGIN : width;
      this.width = Math.max(boards + this.side, NARROWEST.board, textWidth(statusOf(last))) + 2 * MARGIN;
      this.height = Math.max(height, this.side) + LINE_HEIGHT + 2 * MARGIN;
    } else {
      this.width = Math.max(width, NARROWEST.log) + 2 * MARGIN;
      this.height = height + LOG_LINES * LINE_HEIGHT + 2 * MARGIN;
    }
  }

  /** The board is drawn at the full size, so that its text is sharp. All else is enlarged. */
  draw(scale = 1): Bitmap {
    const { stage, subject } = this;
    const { game, show } = subject;
    const bitmap = new Bitmap(this.width * scale, this.height * scale);
    const { background } = stage.spriteCache;
    bitmap.pixels.fill(background);
    const ink = (background & 0xff00) > 0x8000 ? darker(background, 0.8) : lighter(background, 0.75);
    const put = (part: Bitmap, x: number, y: number): unknown => bitmap.paste(part.scaled(scale), x * scale, y * scale);

    const region = aim(stage);
    const board = drawStage(stage, this.cell * scale, region);
    const width = board.width / scale;
    if (show?.banner) {
      const words = lettering(show.banner, WHITE);
      const plate = new Bitmap(words.width + 6, words.height + 2, () => background).under(words).scaled(scale);
      board.paste(plate, (board.width - plate.width) >> 1, (board.height - plate.height) >> 1);
    }
    if (game.scene.target) this.goal ??= new Stage(game.scene, staticTree(game.scene, game.scene.target));
    if (this.goal && (!this.target || game.scene.data.camera))
      this.target = drawStage(this.goal, this.cell * scale, region);
    const middle = (this.width - this.side) >> 1;
    const left = this.target ? middle - MARGIN - width : (this.width - this.side - width) >> 1;
    bitmap.paste(board, left * scale, MARGIN * scale);
    if (this.target) bitmap.paste(this.target, (middle + MARGIN) * scale, MARGIN * scale);
    this.drawWords(put, ink, middle + MARGIN + width);
    return bitmap;
  }

  private drawWords(put: (part: Bitmap, x: number, y: number) => unknown, ink: Colour, targetEnd: number): void {
    const { game } = this.subject;
    const lastLine = this.height - MARGIN - LINE_HEIGHT + 2;
    if (game.board.height === 0) {
      for (const [index, line] of game.log.slice(-LOG_LINES).entries())
        put(lettering(line.slice(0, LONGEST_LINE), ink), MARGIN, lastLine - (LOG_LINES - 1 - index) * LINE_HEIGHT);
      return;
    }
    const status = lettering(statusOf(game), ink);
    put(status, MARGIN, lastLine);
    if (this.side) put(drawPanel(game, lastLine - MARGIN, ink), this.width - this.side, MARGIN);
    const caption = lettering("target", ink);
    if (this.target && MARGIN + status.width < targetEnd - caption.width)
      put(caption, targetEnd - caption.width, lastLine);
  }
}
