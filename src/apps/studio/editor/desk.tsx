import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { useSize } from "../ui/hooks.ts";
import { Easel, type EaselProps } from "./easel.tsx";
import { cellsAtFault } from "./findings.tsx";

const CELL = { least: 10, most: 64 };
/** As in editor.css. */
const GAP = 24;
const CAPTION = 40;
const PHONE = "(max-width: 860px)";

interface DeskProps extends EaselProps {
  findings: readonly Problem[];
  /** Stands beside the caption of the layer that says where stones belong. */
  children?: ComponentChildren;
}

/** The board and the target, side by side or one under the other, whichever makes them larger. */
export function Desk({ findings, children, ...props }: DeskProps): VNode {
  const desk = useRef<HTMLDivElement>(null);
  const room = useSize(desk);
  const { scene, drawing } = props;
  const layers = drawing.target ? (["map", "target"] as const) : (["map"] as const);
  // A phone's page scrolls, so only its width counts.
  const height = matchMedia(PHONE).matches ? Infinity : room.height;
  const cellSizeIn = (columns: number, rows: number): number =>
    Math.min(
      (room.width - GAP * (columns - 1)) / columns / scene.width,
      ((height - GAP * (rows - 1)) / rows - CAPTION) / scene.height,
      CELL.most,
    );
  const [across, down] = [cellSizeIn(layers.length, 1), cellSizeIn(1, layers.length)];
  const cellSize = Math.max(Math.floor(Math.max(across, down)), CELL.least);
  return (
    <div class="desk" ref={desk}>
      <div class="easels" style={{ flexDirection: across >= down ? "row" : "column" }}>
        {layers.map((layer) => (
          <Easel key={layer} {...props} layer={layer} cellSize={cellSize} faults={cellsAtFault(findings, layer)}>
            {layer === layers.at(-1) && children}
          </Easel>
        ))}
      </div>
    </div>
  );
}
