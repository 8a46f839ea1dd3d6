import { ahead, type Direction, isDirection, type Point } from "../../../base/direction.ts";
import type { Game } from "../../../game/game.ts";
import type { PlayEvents } from "../../../play/events.ts";
import type { Session } from "../../../play/session/session.ts";
import { NOWHERE, Stage } from "../../../view/pixel/stage.ts";
import { staticTree } from "../../../view/target.ts";
import { tooltipPlace } from "./tooltip-place.ts";
import { Viewport } from "./viewport.ts";

/** Draws on top of the board, with one unit for a cell. */
export type Overlay = (context: CanvasRenderingContext2D, game: Game) => void;

/** In CSS pixels. A board whose cells would be smaller than `least` scrolls, at `scrolling`. A finger needs as much. */
const CELL = { least: 8, leastInFog: 32, scrolling: 28, most: 80, mostOfFew: 128 };
const CELLS_IN_SIGHT = 12;
/** A board with no more cells along a side than this may have larger ones. */
const FEW_CELLS = 6;
const GAP = 16;
/** A tooltip keeps clear of this many things in a preview, the nearest first. */
const MOST_AVOIDED = 60;
const CAPTION = 22;
/** Where room is short, the target is drawn at this share of the board's size. */
const SMALL_TARGET = 0.55;

/** Draws the board and its target on the canvases in `element`, as large as its room allows. */
export class BoardView {
  private readonly stage: Stage;
  private readonly board: Viewport;
  private readonly target: Viewport | undefined;
  private readonly observer = new ResizeObserver(() => this.layOut());
  /** The middle of the view, in a game with nobody to follow. */
  private middle: Point | undefined;
  private laidOut = "";
  private isStale = true;
  /** The version of the show that was last painted. */
  private version = -1;

  constructor(
    readonly element: HTMLElement,
    private readonly session: Session,
    private readonly events: PlayEvents,
    private readonly overlay?: Overlay,
  ) {
    const { scene, tree } = session.game;
    const [board, target] = element.querySelectorAll("canvas");
    this.stage = new Stage(scene, tree, NOWHERE, session.show);
    this.board = new Viewport(board, this.stage);
    if (scene.target) this.target = new Viewport(target, new Stage(scene, staticTree(scene, scene.target), NOWHERE));
    events.on("changed", this.onChanged);
    this.observer.observe(element);
  }

  /** Draws, if anything has changed or moves. */
  draw(): void {
    const { show, isPaused } = this.session;
    this.session.drawn(() => {
      if (this.laidOut !== this.size) this.layOut();
      else if (this.isStale || this.overlay || this.version !== show.version) this.isStale = this.paint() && !isPaused;
    });
  }

  cellAt(point: Point): Point {
    return this.board.cellAt(point);
  }

  /** Moves the view of a board that does not fit, by CSS pixels. */
  drag(across: number, down: number): void {
    const { x, y, columns, rows } = this.board.view;
    const { clientWidth, clientHeight } = this.board.canvas;
    this.middle = {
      x: x + columns * (0.5 - across / clientWidth) - 0.5,
      y: y + rows * (0.5 - down / clientHeight) - 0.5,
    };
    this.paint();
  }

  close(): void {
    this.observer.disconnect();
    this.events.off("changed", this.onChanged);
  }

  private readonly onChanged = (): void => {
    this.isStale = true;
  };

  /** A script may change it as the level begins, and an arena grows with its figures. */
  private get size(): string {
    const { left, top, right, bottom } = this.board.frame;
    return `${right - left} ${bottom - top}`;
  }

  /** Returns whether the picture will change by itself. */
  private paint(): boolean {
    const { session } = this;
    return session.drawn(() => this.paintNow()) || session.isMoving;
  }

  private paintNow(): boolean {
    const { stage, board, overlay } = this;
    const { game, hint, show } = this.session;
    this.version = show.version;
    this.takeHighlights();
    const focus = stage.focus() ?? this.middle ?? { x: game.board.width / 2, y: game.board.height / 2 };
    const isAlive = board.draw(focus);
    board.fadeEdges();
    this.placeTooltip();
    this.target?.draw(focus);
    const way = hint?.kind === "move" && hint.action;
    if (way && isDirection(way)) board.inCells((context) => drawArrow(context, focus, way));
    if (overlay) board.inCells((context) => overlay(context, game));
    return isAlive;
  }

  private placeTooltip(): void {
    const { cursor, tooltip, preview } = this.stage.highlights;
    if (!cursor || tooltip.length === 0) return;
    const { style, offsetWidth: width, offsetHeight: height } = this.element.querySelector(".tooltip") as HTMLElement;
    const room = this.element.getBoundingClientRect();
    const distanceOf = ({ x, y }: Point): number => Math.hypot(x - cursor.x, y - cursor.y);
    const shown = (preview ? [...preview.faintCopies, ...preview.marks, ...preview.texts] : [])
      .sort((a, b) => distanceOf(a) - distanceOf(b))
      .slice(0, MOST_AVOIDED)
      .map((cell) => this.board.boxOf(cell));
    const { x, y } = tooltipPlace({ width, height }, this.board.boxOf(cursor), shown, room);
    style.translate = `${Math.round(x - room.x)}px ${Math.round(y - room.y)}px`;
  }

  private takeHighlights(): void {
    const { highlights } = this.session.pointer;
    const { cursor } = highlights;
    const { x, y, columns, rows } = this.board.view;
    const hasMoved = cursor !== this.stage.highlights.cursor;
    this.stage.highlights = highlights;
    const isHidden = (at: number, start: number, count: number): boolean => at + 1 <= start || at >= start + count;
    if (cursor && hasMoved && (isHidden(cursor.x, x, columns) || isHidden(cursor.y, y, rows))) this.middle = cursor;
  }

  /** The size of a cell, given that at which the whole board fits, and the shorter side of its room. */
  private cellSize(fitting: number, room: number): number {
    const { controls, game } = this.session;
    const { fog } = game.scene.data;
    if (controls.hasPointer && matchMedia("(pointer: coarse)").matches) return Math.max(fitting, CELL.scrolling);
    // Most of a board in a fog is dark, so it is enough that the player's surroundings fit.
    if (fog) return Math.max(fitting, CELL.leastInFog, Math.min(room / CELLS_IN_SIGHT, CELL.most));
    return fitting < CELL.least ? CELL.scrolling : fitting;
  }

  private layOut(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    const { left, top, right, bottom } = this.board.frame;
    const { tile, tileHeight } = this.stage.spriteCache;
    const roomFor = (share: number, isRow: boolean): number[] => [
      isRow && share > 0 ? (width - GAP) / (1 + share) : width,
      share === 0 ? height : isRow ? height - CAPTION : (height - GAP - CAPTION) / (1 + share),
    ];
    const most = Math.max(right - left, bottom - top) <= FEW_CELLS && !this.target ? CELL.mostOfFew : CELL.most;
    const cellFor = (share: number, isRow: boolean): number => {
      const [across, down] = roomFor(share, isRow);
      return Math.min(across / (right - left), (down * tile) / tileHeight / (bottom - top), most);
    };
    const share = !this.target ? 0 : cellFor(1, true) >= CELL.most / 2 ? 1 : SMALL_TARGET;
    const isRow = cellFor(share, true) >= cellFor(share, false);
    const cell = this.cellSize(cellFor(share, isRow), Math.min(width, height));
    const [mostWidth, mostHeight] = roomFor(share, isRow).map((room) => Math.max(1, room));
    this.element.style.flexDirection = isRow ? "row" : "column";
    this.laidOut = this.size;
    this.board.fit(cell, mostWidth, mostHeight);
    this.target?.fit(cell * share, mostWidth * share, mostHeight * share);
    if (!this.target)
      this.element.parentElement?.style.setProperty("--spare", `${(width - this.board.canvas.clientWidth) / 2}px`);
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
