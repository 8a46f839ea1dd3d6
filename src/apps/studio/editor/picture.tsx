import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { GridotError } from "../../../base/errors.ts";
import type { Scene } from "../../../scene/scene.ts";
import { putBitmap } from "../../player/canvas.ts";
import type { Rows } from "./drawing.ts";
import { Sketch } from "./sketch.ts";

/** Brings a canvas up to date, on which only this sketch draws. */
export function drawRows(canvas: HTMLCanvasElement, sketch: Sketch, rows: Rows): void {
  const { scene, cell } = sketch;
  const [width, height] = [scene.width * cell, scene.height * cell];
  // Setting the size clears a canvas.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  try {
    const retouch = sketch.draw(rows);
    if (retouch) putBitmap(canvas, retouch.bitmap, retouch.x, retouch.y);
  } catch (error) {
    // A script's constructor may throw. The findings say so, and the last picture stays.
    if (!(error instanceof GridotError)) throw error;
  }
}

/** CSS enlarges the pixels. */
export function Picture({ scene, rows, withNodes }: { scene: Scene; rows: Rows; withNodes: boolean }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const sketch = useMemo(() => new Sketch(scene, withNodes), [scene, withNodes]);
  const text = rows.join("\n");
  useLayoutEffect(() => {
    if (canvas.current) drawRows(canvas.current, sketch, text.split("\n"));
  }, [sketch, text]);
  return <canvas ref={canvas} />;
}
