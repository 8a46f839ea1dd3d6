import type { TargetedPointerEvent, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { readStored, writeStored } from "./storage.ts";

/** In CSS pixels. The style sheets limit a panel further. */
const LEAST = 72;
const KEY_STEP = 24;

interface SplitterProps {
  /** Labels it, and is the key under which the size is remembered. */
  name: string;
  /** Where the panel lies that it resizes, which is its sibling. */
  side: "left" | "right" | "above";
}

/** A panel's edge. Dragging it or the arrow keys set `--panel-width` or `--panel-height`, and a double click resets. */
export function Splitter({ name, side }: SplitterProps): VNode {
  const element = useRef<HTMLHRElement>(null);
  const key = `gridot/panels/${name}`;
  const [size, setSize] = useState(() => readStored<number>("localStorage", key));
  const dimension = side === "above" ? "height" : "width";
  const panel = (): HTMLElement =>
    element.current?.[side === "right" ? "nextElementSibling" : "previousElementSibling"] as HTMLElement;
  useLayoutEffect(() => panel().style.setProperty(`--panel-${dimension}`, size ? `${size}px` : null));

  function resize(next?: number): void {
    const limited = next === undefined ? undefined : Math.round(Math.max(next, LEAST));
    setSize(limited);
    writeStored("localStorage", key, limited);
  }

  function drag({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, right, top } = panel().getBoundingClientRect();
    resize({ left: clientX - left, right: right - clientX, above: clientY - top }[side]);
  }

  function step(event: KeyboardEvent): void {
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    resize(panel().getBoundingClientRect()[dimension] + KEY_STEP * (side === "right" ? -way : way));
  }

  return (
    <hr
      ref={element}
      class="splitter"
      tabIndex={0}
      aria-label={`Resize ${name}`}
      aria-orientation={side === "above" ? "horizontal" : "vertical"}
      aria-valuenow={size}
      onPointerDown={(event) => {
        // The focus stays where it is, so the arrows still play the game.
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onDblClick={() => resize()}
      onKeyDown={step}
    />
  );
}
