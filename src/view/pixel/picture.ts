// A whole game in one bitmap, for a PNG or a frame of a GIF.

import type { Game } from "../../game/game.ts";
import { holdMessage } from "../holds.ts";
import { stillLife } from "../target.ts";
import { Bitmap } from "./art/bitmap.ts";
import { type Colour, darker, lighter, WHITE } from "./art/colours.ts";
import { LETTER_SIZE, lettering } from "./art/font.ts";
import { aim, drawBare, drawStage, rimOf, shownRegion, sizeOfRegion } from "./board.ts";
import { type Figure, figuresOf, gaugeBitmap, shownValue } from "./figures.ts";
import { drawPanel, PANEL_WIDTH } from "./panel.ts";
import type { Show } from "./show.ts";
import { Stage } from "./stage.ts";

const MARGIN = 6;
const LINE = LETTER_SIZE + 4;
const CARD = { width: 72, portrait: 48, perRow: 4 };
const LOG_LINES = 3;
const NARROWEST = { board: 108, cards: 264 };
const LONGEST_LINE = 100;

function statusOf({ state }: Game): string {
  const values = Object.entries(state).map(([name, value]) => `${name} ${shownValue(value)}`);
  return values.join("  ").slice(0, LONGEST_LINE);
}

/** The board alone. */
export class BarePicture {
  readonly width: number;
  readonly height: number;

  constructor(
    private readonly show: Show,
    private readonly cell: number,
  ) {
    const { artist, scene } = show.stage;
    const [width, height] = sizeOfRegion(artist, shownRegion(show.stage), cell);
    const [left, top, right, bottom] = rimOf(scene);
    [this.width, this.height] = [left + width + right, top + height + bottom];
  }

  draw(): Bitmap {
    return drawBare(this.show.stage, this.show.time, this.cell);
  }
}

/** The board with its target and status, or else the figures and the end of the log. Its size never changes. */
export class Picture {
  readonly width: number;
  readonly height: number;
  private readonly game: Game;
  private goal: Stage | undefined;
  private target: Bitmap | undefined;
  private readonly cardHeight: number;
  /** What the side panel takes of the width. */
  private readonly side: number;

  /** There is room for the figures and the status of `last`, where the show will end. A cell has `cell` pixels. */
  constructor(
    private readonly show: Show,
    last: Game,
    private readonly cell = show.stage.artist.tile,
  ) {
    this.game = show.game;
    const { board, scene } = this.game;
    const gauges = Math.max(0, ...Object.values(scene.data.bars ?? {}).map((bars) => Object.keys(bars).length));
    this.cardHeight = CARD.portrait + 2 * LINE + gauges * MARGIN;
    this.side = scene.data.panel && board.height > 0 ? PANEL_WIDTH + MARGIN : 0;
    if (board.height > 0) {
      const [width, height] = sizeOfRegion(show.stage.artist, shownRegion(show.stage), cell);
      const boards = scene.target ? 2 * width + 2 * MARGIN : width;
      this.width = Math.max(boards + this.side, NARROWEST.board, lettering(statusOf(last), WHITE).width) + 2 * MARGIN;
      this.height = Math.max(height, this.side) + LINE + 2 * MARGIN;
    } else {
      const figures = figuresOf(last).length;
      this.width = Math.max(Math.min(figures, CARD.perRow) * CARD.width, NARROWEST.cards) + 2 * MARGIN;
      this.height = Math.ceil(figures / CARD.perRow) * this.cardHeight + LOG_LINES * LINE + 2 * MARGIN;
    }
  }

  draw(): Bitmap {
    const bitmap = new Bitmap(this.width, this.height);
    const { background } = this.show.stage.artist;
    bitmap.pixels.fill(background);
    const ink = (background & 0xff00) > 0x8000 ? darker(background, 0.8) : lighter(background, 0.75);
    if (this.game.board.height > 0) this.drawBoards(bitmap, ink);
    else this.drawCards(bitmap, ink);
    return bitmap;
  }

  private drawBoards(bitmap: Bitmap, ink: Colour): void {
    const { scene } = this.game;
    const { stage, time, hold } = this.show;
    const region = aim(stage, time);
    const board = drawStage(stage, time, this.cell, region);
    if (hold?.data.message) {
      const words = lettering(holdMessage(hold.data.message, hold.args), WHITE);
      const plate = new Bitmap(words.width + 6, words.height + 6, () => stage.artist.background).under(words);
      board.paste(plate, (board.width - plate.width) >> 1, (board.height - plate.height) >> 1);
    }
    if (scene.target) this.goal ??= new Stage(scene, stillLife(scene, scene.target));
    if (this.goal && (!this.target || scene.data.camera)) this.target = drawStage(this.goal, 0, this.cell, region);
    const middle = (this.width - this.side) >> 1;
    const left = this.target ? middle - MARGIN - board.width : (this.width - this.side - board.width) >> 1;
    const baseline = this.height - MARGIN - LETTER_SIZE;
    const words = lettering(statusOf(this.game), ink);
    bitmap.paste(board, left, MARGIN).paste(words, MARGIN, baseline);
    if (this.side) bitmap.paste(drawPanel(this.game, baseline - 2 * MARGIN, ink), this.width - this.side, MARGIN);
    if (!this.target) return;
    const caption = lettering("target", ink);
    bitmap.paste(this.target, middle + MARGIN, MARGIN);
    const right = middle + MARGIN + board.width - caption.width;
    if (MARGIN + words.width < right) bitmap.paste(caption, right, baseline);
  }

  private drawCards(bitmap: Bitmap, ink: Colour): void {
    const figures = figuresOf(this.game);
    const left = (this.width - Math.min(figures.length, CARD.perRow) * CARD.width) >> 1;
    for (const [index, figure] of figures.entries()) {
      const row = Math.floor(index / CARD.perRow);
      bitmap.paste(this.card(figure, ink), left + (index % CARD.perRow) * CARD.width, MARGIN + row * this.cardHeight);
    }
    for (const [index, line] of this.game.log.slice(-LOG_LINES).entries())
      bitmap.paste(lettering(line.slice(0, LONGEST_LINE), ink), MARGIN, this.height - (LOG_LINES - index) * LINE - 2);
  }

  private card({ name, portrait, gauges }: Figure, ink: Colour): Bitmap {
    const card = new Bitmap(CARD.width, this.cardHeight);
    const centred = (part: Bitmap, y: number): Bitmap =>
      card.paste(part, Math.max(0, (CARD.width - part.width) >> 1), y);
    if (portrait) centred(portrait.scaled(CARD.portrait / portrait.height), 0);
    centred(lettering(name.slice(0, 11), ink), CARD.portrait + 3);
    for (const [index, gauge] of gauges.entries())
      centred(gaugeBitmap(gauge, CARD.width - 2 * MARGIN, 4), CARD.portrait + LINE + 3 + index * MARGIN);
    return card;
  }
}
