import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { fieldOf, useSize, useWindowEvent } from "../../ui/hooks.ts";
import { marksOf } from "../review/marks.ts";
import type { Review } from "../review/review.ts";
import { Board, type BoardProps } from "./board.tsx";

const CELL = { least: 10, most: 64 };
/** As in board.css. */
const GAP = 24;
const CAPTION = 40;
const PHONE = "(max-width: 860px)";

interface BoardsProps extends BoardProps {
  review: Review;
  /** Stands beside the caption of the board that says where stones belong. */
  children?: ComponentChildren;
}

/** The keys that work wherever the focus is, but in a field: a glyph, Escape, and the clipboard's. */
function useBoardKeys({ toolbox, glyphs }: BoardProps): void {
  const isGlyph = (event: KeyboardEvent): boolean =>
    !fieldOf(event) && !event.metaKey && (!event.ctrlKey || event.altKey) && glyphs.swatchOf(event.key) !== undefined;
  useWindowEvent("keydown", (event) => {
    if (event.key === "Escape") toolbox.set({ selection: undefined });
    if (!isGlyph(event)) return;
    event.preventDefault();
    toolbox.choose(event.key);
  });
  // A button is pressed when Space comes up, and Space may be a glyph.
  useWindowEvent("keyup", (event) => isGlyph(event) && event.preventDefault());
  const copy = (event: ClipboardEvent): void => {
    const text = fieldOf(event) ? undefined : toolbox.copy();
    if (text === undefined) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    if (event.type === "cut") toolbox.selection?.erase();
  };
  useWindowEvent("copy", copy);
  useWindowEvent("cut", copy);
  useWindowEvent("paste", (event) => fieldOf(event) || toolbox.paste(event.clipboardData?.getData("text/plain")));
}

/** The map and the target, side by side or one under the other, whichever makes them larger. */
export function Boards({ review, children, ...props }: BoardsProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  const room = useSize(element);
  useBoardKeys(props);
  const { scene, drawing, previews } = props;
  const keys = drawing.target ? (["map", "target"] as const) : (["map"] as const);
  // A phone's page scrolls, so only its width counts.
  const height = matchMedia(PHONE).matches ? Infinity : room.height;
  const cellWidthIn = (columns: number, rows: number): number =>
    Math.min(
      (room.width - GAP * (columns - 1)) / columns / scene.width,
      ((height - GAP * (rows - 1)) / rows - CAPTION) / scene.height / previews.aspectRatio,
      CELL.most,
    );
  const [across, down] = [cellWidthIn(keys.length, 1), cellWidthIn(1, keys.length)];
  const width = Math.max(Math.floor(Math.max(across, down)), CELL.least);
  const cell = { width, height: width * previews.aspectRatio };
  return (
    <div class="boards" ref={element}>
      <div style={{ flexDirection: across >= down ? "row" : "column" }}>
        {keys.map((key) => (
          <Board key={key} {...props} rowsKey={key} cell={cell} marks={marksOf(review, key, props.toolbox.shownMarks)}>
            {key === keys.at(-1) && children}
          </Board>
        ))}
      </div>
    </div>
  );
}
