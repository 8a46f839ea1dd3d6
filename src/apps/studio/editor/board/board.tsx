import type { ComponentChildren, CSSProperties, TargetedPointerEvent, VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Point } from "../../../../base/direction.ts";
import type { Scene } from "../../../../scene/scene.ts";
import type { Editor } from "../model/editor.ts";
import { Selection } from "../model/selection.ts";
import { areaBetween, holds } from "../painting/area.ts";
import type { Drawing, Rows, RowsKey, Size } from "../painting/drawing.ts";
import type { Glyphs } from "../painting/glyphs.ts";
import { box, fill, line, paint } from "../painting/paint.ts";
import type { CellMark } from "../review/marks.ts";
import type { GlyphPreviews } from "./glyph-previews.ts";
import { Picture } from "./picture.tsx";
import type { Toolbox } from "./toolbox.ts";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const RIGHT_BUTTON = 2;
const MOST_MARKS = 1000;

/** What the pointer does from being pressed to being let go. It is called for each cell that it comes to. */
type Drag = (cell: Point) => void;

export interface BoardProps {
  editor: Editor;
  toolbox: Toolbox;
  /** Blank, and of the drawing's size. */
  scene: Scene;
  glyphs: Glyphs;
  previews: GlyphPreviews;
  drawing: Drawing;
}

interface OwnProps {
  rowsKey: RowsKey;
  /** On the screen. */
  cell: Size;
  marks: readonly CellMark[];
  /** Stands beside the caption. */
  children?: ComponentChildren;
}

const placed = ({ x, y, width = 1, height = 1 }: Point & Partial<Size>): CSSProperties => ({
  "--x": x,
  "--y": y,
  "--across": width,
  "--down": height,
});

function invisibleCells(rows: Rows, previews: GlyphPreviews): Point[] {
  const cells = rows.flatMap((row, y) =>
    row.split("").flatMap((glyph, x) => (previews.of(glyph).isInvisible ? { x, y } : [])),
  );
  return cells.slice(0, MOST_MARKS);
}

/** The map or the target, to paint on with a pointer or with the keyboard. */
export function Board(props: BoardProps & OwnProps): VNode {
  const { editor, toolbox, scene, glyphs, previews, drawing, rowsKey: key, cell: size, marks, children } = props;
  const { width, height } = scene;
  const { tool, layer } = toolbox;
  const selection = toolbox.selection?.key === key ? toolbox.selection : undefined;
  const rows = drawing[key] ?? [];
  const drag = useRef<Drag | undefined>(undefined);
  const anchor = useRef<Point | undefined>(undefined);
  const [pointed, setPointed] = useState<Point>({ x: 0, y: 0 });
  const inside = ({ x, y }: Point): Point => ({
    x: Math.max(0, Math.min(x, width - 1)),
    y: Math.max(0, Math.min(y, height - 1)),
  });
  const cursor = inside(pointed);
  const glyphAt = ({ x, y }: Point): string => rows[y]?.[x] ?? glyphs.floor;
  const select = (from: Point, to: Point): void =>
    toolbox.set({ tool: "select", selection: new Selection(editor, key, areaBetween(from, to), layer) });

  function pointAt(cell: Point): void {
    toolbox.cursor = { key, ...cell };
    setPointed(cell);
  }

  function cellOf({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>): Point {
    const { left, top } = currentTarget.getBoundingClientRect();
    return inside({ x: Math.floor((clientX - left) / size.width), y: Math.floor((clientY - top) / size.height) });
  }

  // Each step paints the whole stroke on the level as it is without it, so dragging the hero erases nothing on its way.
  function stroke(start: Point, glyph: string): Drag {
    const points = [start];
    const extend: Drag = (to) => {
      points.push(...line(points.at(-1) ?? start, to));
      const change =
        tool === "fill" ? fill(key, start, glyph) : paint(key, tool === "box" ? box(start, to) : points, glyph);
      editor.draw(change, extend, layer);
    };
    return extend;
  }

  function selecting(start: Point): Drag {
    if (!selection || !holds(selection.area, start)) return (to) => select(start, to);
    const { x, y } = selection.area;
    return (to) => selection.moveTo({ x: x + to.x - start.x, y: y + to.y - start.y });
  }

  function press(event: TargetedPointerEvent<HTMLElement>): void {
    if (!event.isPrimary) return;
    const start = cellOf(event);
    const erases = event.button === RIGHT_BUTTON;
    pointAt(start);
    if (tool === "pick" || event.altKey) {
      toolbox.choose(glyphAt(start));
      return;
    }
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current =
      tool === "select" && !erases ? selecting(start) : stroke(start, erases ? glyphs.floor : toolbox.brush);
    drag.current(start);
  }

  function move(event: TargetedPointerEvent<HTMLElement>): void {
    const cell = cellOf(event);
    toolbox.cursor = { key, ...cell };
    if (!event.isPrimary || (cell.x === cursor.x && cell.y === cursor.y)) return;
    pointAt(cell);
    drag.current?.(cell);
  }

  function step(way: Point, stretches: boolean): void {
    const next = inside({ x: cursor.x + way.x, y: cursor.y + way.y });
    anchor.current = stretches ? (anchor.current ?? cursor) : undefined;
    if (anchor.current) select(anchor.current, next);
    else selection?.moveTo({ x: selection.area.x + way.x, y: selection.area.y + way.y });
    pointAt(next);
  }

  function onKey(event: KeyboardEvent): void {
    const erases = event.key === "Delete" || event.key === "Backspace";
    if (event.ctrlKey || event.metaKey || !(erases || event.key === "Enter" || event.key in ARROWS)) return;
    event.preventDefault();
    if (event.key in ARROWS) step(ARROWS[event.key], event.shiftKey);
    else if (!selection) editor.draw(paint(key, [cursor], erases ? glyphs.floor : toolbox.brush), undefined, layer);
    else if (erases) selection.erase();
    else toolbox.set({ selection: undefined });
  }

  const invisible = useMemo(() => invisibleCells(rows, previews), [rows, previews]);
  const notes = marks.flatMap(({ x, y, note }) => (x === cursor.x && y === cursor.y && note) || []);
  const name = key === "map" ? "Board" : "Target";
  const measures = { "--cell": `${size.width}px`, "--row": `${size.height}px`, "--width": width, "--height": height };
  return (
    <figure class="board" style={measures}>
      <figcaption>
        <h2>{name}</h2>
        <small>{[`${cursor.x}, ${cursor.y}`, glyphs.titleOf(glyphAt(cursor)), ...notes].join(" · ")}</small>
        {children}
      </figcaption>
      <div
        class="cells"
        role="application"
        aria-label={name}
        data-grabs={selection !== undefined && holds(selection.area, cursor)}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrows and Enter paint here
        tabIndex={0}
        onPointerDown={press}
        onPointerMove={move}
        onLostPointerCapture={() => {
          drag.current = undefined;
        }}
        // A second finger makes the touch a pinch, which paints nothing.
        onPointerCancel={() => editor.draw((unchanged) => unchanged, drag.current)}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={onKey}
      >
        <Picture scene={scene} rows={rows} isLevel={key === "map"} />
        {invisible.map((cell) => (
          <i class="invisible" key={`${cell.x},${cell.y}`} style={placed(cell)}>
            {glyphAt(cell)}
          </i>
        ))}
        {marks.slice(-MOST_MARKS).map((mark) => (
          <i class={mark.kind} key={`${mark.x},${mark.y} ${mark.kind} ${mark.note}`} style={placed(mark)} />
        ))}
        {selection && <i class="selection" style={placed(selection.area)} />}
        <i class="cursor" style={placed(cursor)} />
      </div>
    </figure>
  );
}
