import type { Point } from "../base/direction.ts";
import type { MarkedCell } from "../tree/marks.ts";
import type { Preview } from "./preview.ts";

/** What is drawn over a board for the player's sake, and is no part of the game. Its texts are translated. */
export interface Highlights {
  /** The cell that gets a frame. */
  readonly cursor?: Point;
  readonly marks: readonly MarkedCell[];
  /** Lines about the cursor's cell. */
  readonly tooltip: readonly string[];
  readonly preview?: Preview;
}

export const NO_HIGHLIGHTS: Highlights = { marks: [], tooltip: [] };

/** For a mark without a colour. */
export const MARK_COLOR = "#5fafff";
