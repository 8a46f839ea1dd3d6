import type { HTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Point } from "../../../../base/direction.ts";
import { GridotError } from "../../../../base/errors.ts";
import { isEqual } from "../../../../scene/edit/data.ts";
import type { Scene } from "../../../../scene/scene.ts";
import { putBitmap } from "../../../player/canvas.ts";
import { baseName } from "../../project/paths.ts";
import type { LevelRules } from "../model/level-rules.ts";
import { type Drawing, type Rows, sizeOf } from "../painting/drawing.ts";
import { BoardRenderer } from "./board-renderer.ts";
import type { GlyphPreviews } from "./glyph-previews.ts";

const MOST_MARKS = 2500;

/** Brings a canvas up to date, on which only this renderer draws. */
export function drawRows(canvas: HTMLCanvasElement, renderer: BoardRenderer, rows: Rows): void {
  const [width, height] = renderer.sizeOf();
  // Setting the size clears a canvas.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  try {
    const patch = renderer.draw(rows);
    if (patch) putBitmap(canvas, patch.bitmap, patch.x, patch.y);
  } catch (error) {
    // A script's constructor may throw. The findings say so, and the last picture stays.
    if (!(error instanceof GridotError)) throw error;
  }
}

/** CSS enlarges the pixels. */
export function Picture({ scene, rows, isLevel }: { scene: Scene; rows: Rows; isLevel: boolean }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const renderer = useMemo(() => new BoardRenderer(scene, isLevel), [scene, isLevel]);
  const text = rows.join("\n");
  useLayoutEffect(() => {
    if (canvas.current) drawRows(canvas.current, renderer, text.split("\n"));
  }, [renderer, text]);
  return <canvas ref={canvas} />;
}

/** The cells of `rows` that differ from `before`, if that is of the same size. */
export function changedCells(before: Rows, rows: Rows): Point[] {
  if (!isEqual(sizeOf({ title: "", map: before }), sizeOf({ title: "", map: rows }))) return [];
  return rows.flatMap((row, y) => row.split("").flatMap((glyph, x) => (glyph === before[y][x] ? [] : { x, y })));
}

interface RowsPictureProps extends HTMLAttributes<HTMLDivElement> {
  rules: LevelRules;
  rows: Rows;
  /** Whether the scene's own nodes and layers are drawn too. */
  isLevel?: boolean;
  marked: readonly Point[];
}

/** Any rows, with some cells outlined. Its longer side is the CSS variable `--side`. */
export function RowsPicture({ rules, rows, isLevel = false, marked, ...rest }: RowsPictureProps): VNode {
  const { width, height } = sizeOf({ title: "", map: rows });
  const scene = useMemo(() => rules.blank(width, height), [rules, width, height]);
  return (
    <div class="rows" style={{ "--width": width, "--height": height }} {...rest}>
      <Picture scene={scene} rows={rows} isLevel={isLevel} />
      {marked.slice(0, MOST_MARKS).map(({ x, y }) => (
        <i key={`${x},${y}`} style={{ "--x": x, "--y": y }} />
      ))}
    </div>
  );
}

/** A level that is drawn in another program, however unfinished. */
export function StaticBoard({ rules, file }: { rules: LevelRules; file: string }): VNode {
  const { map = [] } = rules.draft.data as Partial<Drawing>;
  const { width, height } = sizeOf({ title: "", map });
  const scene = useMemo(() => rules.blank(width, height), [rules, width, height]);
  return (
    <div class="static-board" role="img" aria-label="Board">
      <Picture scene={scene} rows={map} isLevel />
      <p class="note">Draw on {baseName(file)} in the program that made it. This page follows each save.</p>
    </div>
  );
}

/** A pixel for each cell. A collection may have a thousand levels, so it is drawn only while it is on the screen. */
export function Thumbnail({ rows, previews }: { rows: Rows; previews?: GlyphPreviews }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element || !previews) return undefined;
    const observer = new IntersectionObserver((sightings) => {
      if (!sightings.at(-1)?.isIntersecting) return;
      observer.disconnect();
      const context = Object.assign(element, sizeOf({ title: "", map: rows })).getContext(
        "2d",
      ) as CanvasRenderingContext2D;
      for (const [y, row] of rows.entries())
        for (const [x, glyph] of row.split("").entries())
          Object.assign(context, { fillStyle: previews.of(glyph).color }).fillRect(x, y, 1, 1);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [rows, previews]);
  return <canvas ref={canvas} />;
}
