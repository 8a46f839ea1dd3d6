import { ahead, type Direction, type Point } from "../../base/direction.ts";
import type { Game } from "../../game/game.ts";
import { holdMessage } from "../../view/holds.ts";
import type { Show } from "../../view/pixel/show.ts";
import { NOWHERE, Stage } from "../../view/pixel/stage.ts";
import { stillLife } from "../../view/target.ts";
import { contextOf, Painter } from "./canvas.ts";
import { el } from "./dom.ts";

/** Draws on top of the board, with one unit for a cell. */
export type Overlay = (context: CanvasRenderingContext2D, game: Game) => void;

/** In CSS pixels. A board whose cells would be smaller than `least` scrolls, at `scrolling`. */
const CELL = { least: 8, scrolling: 24, most: 80 };
const GAP = 16;
const CAPTION = 22;
/** Where room is short, the target is drawn at this share of the board's size. */
const SMALL_TARGET = 0.55;
/** Cells around the view whose sprites may reach into it. */
const RIM = 2;

/** A canvas that shows a stage, or the part of it around a cell. */
class Viewport {
  readonly canvas = el("canvas", { role: "img" });
  private scale = 1;
  private corner: Point = { x: 0, y: 0 };

  private readonly painter: Painter;

  constructor(private readonly stage: Stage) {
    this.painter = new Painter(this.canvas, stage);
  }

  fit(cell: number, mostWidth: number, mostHeight: number): void {
    const { tile } = this.stage.artist;
    const wanted = (cell * devicePixelRatio) / tile;
    // Whole pixels are crisp. Where they would waste room, a larger picture is shrunk, which is nearly as sharp.
    const isWhole = Math.floor(wanted) / wanted > 0.88;
    this.scale = isWhole ? Math.floor(wanted) : Math.ceil(wanted);
    const shown = isWhole ? (this.scale * tile) / devicePixelRatio : cell;
    const { width, height } = this.stage.tree.board;
    const [columns, rows] = [Math.min(width, mostWidth / shown), Math.min(height, mostHeight / shown)];
    this.canvas.width = Math.round(columns * tile * this.scale);
    this.canvas.height = Math.round(rows * tile * this.scale);
    this.painter.forget();
    Object.assign(this.canvas.style, { width: `${columns * shown}px`, height: `${rows * shown}px` });
  }

  draw(time: number, focus: Point): boolean {
    const { stage, canvas, scale } = this;
    const { tile } = stage.artist;
    const { width, height } = stage.tree.board;
    const [columns, rows] = [canvas.width / scale / tile, canvas.height / scale / tile];
    const x = Math.max(0, Math.min(focus.x + 0.5 - columns / 2, width - columns));
    const y = Math.max(0, Math.min(focus.y + 0.5 - rows / 2, height - rows));
    this.corner = { x, y };
    const left = Math.max(0, Math.floor(x) - RIM);
    const top = Math.max(0, Math.floor(y) - RIM);
    const right = Math.min(width, Math.ceil(x + columns) + RIM);
    stage.lookAt({ left, top, right, bottom: Math.min(height, Math.ceil(y + rows) + RIM) }, time);
    return this.painter.paint(time, scale, x * tile, y * tile);
  }

  inCells(draw: (context: CanvasRenderingContext2D) => void): void {
    const context = contextOf(this.canvas);
    const cell = this.scale * this.stage.artist.tile;
    context.save();
    context.setTransform(cell, 0, 0, cell, -this.corner.x * cell, -this.corner.y * cell);
    draw(context);
    context.restore();
    this.painter.forget();
  }
}

/** The board and its target, as large as their room allows. */
export class BoardView {
  readonly element = el("div", "boards");
  /** The way that a hint points. */
  arrow: Direction | undefined;
  private readonly board: Viewport;
  private readonly target: Viewport | undefined;
  private readonly banner = el("div", { className: "banner", role: "status" });
  private readonly observer = new ResizeObserver(() => this.layOut());
  private isStale = true;

  constructor(
    private readonly show: Show,
    private readonly overlay?: Overlay,
  ) {
    const { scene } = show.game;
    this.board = new Viewport(show.stage);
    this.board.canvas.ariaLabel = "Board";
    this.element.append(el("figure", "board", this.board.canvas, this.banner));
    if (scene.target) {
      this.target = new Viewport(new Stage(scene, stillLife(scene, scene.target), NOWHERE));
      this.target.canvas.ariaLabel = "Target";
      this.element.append(el("figure", "target", this.target.canvas, el("figcaption", {}, "Target")));
    }
    this.observer.observe(this.element);
  }

  invalidate(): void {
    this.isStale = true;
  }

  /** Draws, if anything has changed or moves. `notice` takes the place of a hold's message. */
  draw(notice?: string): void {
    const { hold } = this.show;
    const words = notice ?? (hold?.data.message ? holdMessage(hold.data.message, hold.args) : "");
    if (this.banner.textContent !== words) this.banner.textContent = words;
    if (this.isStale || this.overlay) this.isStale = this.paint() && notice === undefined;
  }

  close(): void {
    this.observer.disconnect();
  }

  /** Returns whether the picture will change by itself. */
  private paint(): boolean {
    const { stage, time, game } = this.show;
    const { arrow, overlay } = this;
    const focus = stage.focus(time) ?? { x: 0, y: 0 };
    const isAlive = this.board.draw(time, focus);
    this.target?.draw(0, focus);
    if (arrow) this.board.inCells((context) => drawArrow(context, focus, arrow));
    if (overlay) this.board.inCells((context) => overlay(context, game));
    return isAlive;
  }

  private layOut(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    const { board } = this.show.game;
    const cellFor = (share: number, isRow: boolean): number => {
      const across = isRow && share > 0 ? (width - GAP) / (1 + share) : width;
      const down = share === 0 ? height : isRow ? height - CAPTION : (height - GAP - CAPTION) / (1 + share);
      return Math.min(across / board.width, down / board.height, CELL.most);
    };
    const share = !this.target ? 0 : cellFor(1, true) >= CELL.most / 2 ? 1 : SMALL_TARGET;
    const isRow = cellFor(share, true) >= cellFor(share, false);
    const fitting = cellFor(share, isRow);
    const cell = fitting < CELL.least ? CELL.scrolling : fitting;
    const mostWidth = Math.max(1, isRow && share > 0 ? (width - GAP) / (1 + share) : width);
    const mostHeight = Math.max(1, isRow ? height - (share && CAPTION) : (height - GAP - CAPTION) / (1 + share));
    this.element.style.flexDirection = isRow ? "row" : "column";
    this.board.fit(cell, mostWidth, mostHeight);
    this.target?.fit(cell * share, mostWidth * share, mostHeight * share);
    // Sizing has cleared the canvases, and the next frame would come too late.
    this.paint();
    this.isStale = true;
  }
}

function drawArrow(context: CanvasRenderingContext2D, from: Point, direction: Direction): void {
  const { x, y } = ahead({ x: 0, y: 0 }, direction);
  context.transform(x, y, -y, x, from.x + 0.5, from.y + 0.5);
  const arrow = new Path2D("M.5-.1h.25v-.18l.35.28l-.35.28v-.18h-.25z");
  Object.assign(context, { fillStyle: "#ffd84a", strokeStyle: "#000", lineWidth: 0.12, lineJoin: "round" });
  context.stroke(arrow);
  context.fill(arrow);
}
