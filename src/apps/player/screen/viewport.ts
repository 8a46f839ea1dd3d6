import type { Point } from "../../../base/direction.ts";
import { type Region, shownRegion } from "../../../view/camera.ts";
import type { Stage } from "../../../view/pixel/stage.ts";
import { CanvasPainter, contextOf } from "../canvas.ts";

/** Cells around the view whose sprites may reach into it. */
const RIM = 2;
/** In CSS pixels. */
const FADE = 28;

/** A canvas that shows a stage, or the part of it around a cell. */
export class Viewport {
  /** The cells on the canvas: the first, and how many across and down. None need be whole. */
  view = { x: 0, y: 0, columns: 0, rows: 0 };
  /** The canvas's pixels for one of the art's. */
  private scale = 1;
  private readonly painter: CanvasPainter;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly stage: Stage,
  ) {
    this.painter = new CanvasPainter(canvas, stage);
  }

  /** All that may be shown: the board, what the scene's camera sees of it, or an arena. */
  get frame(): Region {
    return shownRegion(this.stage);
  }

  /** All three are in CSS pixels. */
  fit(cell: number, mostWidth: number, mostHeight: number): void {
    const { tile, tileHeight } = this.stage.spriteCache;
    const { left, top, right, bottom } = this.frame;
    const wanted = (cell * devicePixelRatio) / tile;
    // Whole pixels are crisp. Where they would waste room, a larger picture is shrunk, which is nearly as sharp.
    const isWhole = Math.floor(wanted) / wanted > 0.88;
    const scale = isWhole ? Math.floor(wanted) : wanted < 1 / 2 ? wanted : Math.ceil(wanted);
    const zoom = isWhole ? scale / devicePixelRatio : cell / tile;
    const width = Math.min((right - left) * tile, mostWidth / zoom);
    const height = Math.min((bottom - top) * tileHeight, mostHeight / zoom);
    this.scale = scale;
    Object.assign(this.view, { columns: width / tile, rows: height / tileHeight });
    Object.assign(this.canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
    Object.assign(this.canvas.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
    this.painter.forget();
  }

  /** Returns whether the picture will change by itself. */
  draw(focus: Point): boolean {
    const { stage, view, frame } = this;
    view.x = Math.max(frame.left, Math.min(focus.x + 0.5 - view.columns / 2, frame.right - view.columns));
    view.y = Math.max(frame.top, Math.min(focus.y + 0.5 - view.rows / 2, frame.bottom - view.rows));
    const [left, top] = [view.x, view.y].map((start) => Math.max(0, Math.floor(start) - RIM));
    const [right, bottom] = [view.x + view.columns, view.y + view.rows].map((end) => Math.ceil(end) + RIM);
    stage.lookAt({ left, top, right, bottom });
    return this.painter.paint(this.scale, view.x * stage.spriteCache.tile, view.y * stage.spriteCache.tileHeight);
  }

  /** Fades the picture on each side where the board goes on. */
  fadeEdges(): void {
    const { view, frame } = this;
    const fade = (way: string, before: number, after: number): string =>
      `linear-gradient(to ${way}, #0003, #000 ${FADE * Math.min(1, before)}px calc(100% - ${FADE * Math.min(1, after)}px), #0003)`;
    const across = fade("right", view.x - frame.left, frame.right - view.x - view.columns);
    const down = fade("bottom", view.y - frame.top, frame.bottom - view.y - view.rows);
    const fits = view.columns * view.rows >= (frame.right - frame.left) * (frame.bottom - frame.top);
    this.canvas.style.mask = fits ? "" : `${across} intersect, ${down}`;
  }

  /** The cell at a point of the window. Beside the canvas, it is one off the board. */
  cellAt({ x, y }: Point): Point {
    const { view } = this;
    const box = this.canvas.getBoundingClientRect();
    const [across, down] = [(x - box.x) / box.width, (y - box.y) / box.height];
    if (Math.floor(across) || Math.floor(down)) return { x: -1, y: -1 };
    return { x: Math.floor(view.x + across * view.columns), y: Math.floor(view.y + down * view.rows) };
  }

  /** Where a cell is in the window. */
  boxOf({ x, y }: Point): DOMRect {
    const { view } = this;
    const box = this.canvas.getBoundingClientRect();
    const [width, height] = [box.width / view.columns, box.height / view.rows];
    return new DOMRect(box.x + (x - view.x) * width, box.y + (y - view.y) * height, width, height);
  }

  inCells(draw: (context: CanvasRenderingContext2D) => void): void {
    const { canvas, view } = this;
    const context = contextOf(canvas);
    context.save();
    context.scale(canvas.width / view.columns, canvas.height / view.rows);
    context.translate(-view.x, -view.y);
    draw(context);
    context.restore();
    this.painter.forget();
  }
}
