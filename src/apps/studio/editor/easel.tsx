import type { ComponentChildren, CSSProperties, TargetedPointerEvent, VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Point } from "../../../base/direction.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { Drawing, Layer, Rows } from "./drawing.ts";
import type { Glyphs } from "./glyphs.ts";
import { box, line, paint, region } from "./paint.ts";
import type { Tool } from "./palette.tsx";
import { Picture } from "./picture.tsx";
import type { Portraits } from "./portraits.ts";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const RIGHT_BUTTON = 2;
const MOST_MARKS = 1000;

interface Stroke {
  readonly before: Drawing;
  readonly glyph: string;
  readonly start: Point;
  readonly points: Point[];
}

export interface EaselProps {
  /** Blank, and of the drawing's size. */
  scene: Scene;
  glyphs: Glyphs;
  portraits: Portraits;
  drawing: Drawing;
  brush: string;
  tool: Tool;
  change(drawing: Drawing, gesture?: unknown): void;
  pick(glyph: string): void;
}

interface OwnProps {
  layer: Layer;
  cellSize: number;
  faults: readonly Point[];
  /** Stands beside the caption. */
  children?: ComponentChildren;
}

const placed = ({ x, y }: Point): CSSProperties => ({ "--x": x, "--y": y });

function unseenCells(rows: Rows, portraits: Portraits): Point[] {
  const cells = rows.flatMap((row, y) =>
    row.split("").flatMap((glyph, x) => (portraits.of(glyph).isUnseen ? { x, y } : [])),
  );
  return cells.slice(0, MOST_MARKS);
}

/** One layer of a drawing, to paint on with a pointer or with the keyboard. */
export function Easel(props: EaselProps & OwnProps): VNode {
  const { scene, glyphs, portraits, drawing, brush, tool, change, pick, layer, cellSize, faults, children } = props;
  const { width, height } = scene;
  const rows = drawing[layer] ?? [];
  const stroke = useRef<Stroke | undefined>(undefined);
  const [pointed, setCursor] = useState<Point>({ x: 0, y: 0 });
  const inside = ({ x, y }: Point): Point => ({
    x: Math.max(0, Math.min(x, width - 1)),
    y: Math.max(0, Math.min(y, height - 1)),
  });
  const cursor = inside(pointed);
  const glyphAt = ({ x, y }: Point): string => rows[y]?.[x] ?? glyphs.floor;

  function cellOf({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>): Point {
    const { left, top } = currentTarget.getBoundingClientRect();
    return inside({ x: Math.floor((clientX - left) / cellSize), y: Math.floor((clientY - top) / cellSize) });
  }

  // Each step paints the whole stroke on the drawing before it, so a hero that is dragged wipes out nothing.
  function extend(current: Stroke, to: Point): void {
    const { before, glyph, start, points } = current;
    points.push(...line(points.at(-1) ?? start, to));
    const cells = tool === "box" ? box(start, to) : tool === "fill" ? region(before[layer] ?? [], start) : points;
    change(paint(before, layer, cells, glyph, glyphs), current);
  }

  function press(event: TargetedPointerEvent<HTMLElement>): void {
    if (!event.isPrimary) return;
    const start = cellOf(event);
    setCursor(start);
    if (tool === "pick" || event.altKey) {
      pick(glyphAt(start));
      return;
    }
    event.currentTarget.setPointerCapture(event.pointerId);
    stroke.current = {
      before: drawing,
      glyph: event.button === RIGHT_BUTTON ? glyphs.floor : brush,
      start,
      points: [],
    };
    extend(stroke.current, start);
  }

  function move(event: TargetedPointerEvent<HTMLElement>): void {
    const cell = cellOf(event);
    if (!event.isPrimary || (cell.x === cursor.x && cell.y === cursor.y)) return;
    setCursor(cell);
    if (stroke.current) extend(stroke.current, cell);
  }

  function onKey(event: KeyboardEvent): void {
    const way = ARROWS[event.key];
    const glyph = event.key === "Enter" ? brush : /^(Delete|Backspace)$/.test(event.key) ? glyphs.floor : undefined;
    if ((!way && glyph === undefined) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (way) setCursor(inside({ x: cursor.x + way.x, y: cursor.y + way.y }));
    else change(paint(drawing, layer, [cursor], glyph as string, glyphs));
  }

  const unseen = useMemo(() => unseenCells(drawing[layer] ?? [], portraits), [drawing, layer, portraits]);
  const name = layer === "map" ? "Board" : "Target";
  return (
    <figure class="easel" style={{ "--cell": `${cellSize}px`, "--width": width, "--height": height }}>
      <figcaption>
        <h2>{name}</h2>
        <small>
          {cursor.x}, {cursor.y} · {glyphs.titleOf(glyphAt(cursor))}
        </small>
        {children}
      </figcaption>
      <div
        class="sheet"
        role="application"
        aria-label={name}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrows and Enter paint here
        tabIndex={0}
        onPointerDown={press}
        onPointerMove={move}
        onLostPointerCapture={() => {
          stroke.current = undefined;
        }}
        // A second finger makes the touch a pinch, which paints nothing.
        onPointerCancel={() => stroke.current && change(stroke.current.before, stroke.current)}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={onKey}
      >
        <Picture scene={scene} rows={rows} withNodes={layer === "map"} />
        {unseen.map((cell) => (
          <i class="unseen" key={`${cell.x},${cell.y}`} style={placed(cell)}>
            {glyphAt(cell)}
          </i>
        ))}
        {faults.map((cell) => (
          <i class="fault" key={cell} style={placed(cell)} />
        ))}
        <i class="cursor" style={placed(cursor)} />
      </div>
    </figure>
  );
}
