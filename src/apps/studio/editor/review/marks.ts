// What a review marks on the board.

import { isDirection, type Point } from "../../../../base/direction.ts";
import { ROWS_NAMES } from "../model/level-rules.ts";
import type { RowsKey } from "../painting/drawing.ts";
import type { Review } from "./review.ts";

export interface CellMark extends Point {
  /** Its classes in board.css. */
  readonly kind: string;
  /** Shown while the pointer is on its cell. */
  readonly note?: string;
}

export type ShownMarks = Readonly<Record<"fatal" | "unneeded", boolean>>;

export function marksOf({ findings, verdict, analysis }: Review, key: RowsKey, shown: ShownMarks): CellMark[] {
  // While it is checking, the findings are those of an earlier drawing.
  const faults = (verdict.kind === "checking" ? [] : findings).flatMap(({ file, line, column }) =>
    file === ROWS_NAMES[key] && line && column ? { x: column - 1, y: line - 1, kind: "fault" } : [],
  );
  if (key !== "map" || !analysis) return faults;
  const unneeded = (analysis.unneeded ?? []).flatMap(({ title, cells }) =>
    cells.map((cell) => ({ ...cell, kind: "unneeded", note: `the level could do without this ${title}` })),
  );
  const fatal = (analysis.fatalMoves ?? []).flatMap(({ x, y, action, after, always }) => {
    if (x === undefined || y === undefined) return [];
    const kind = `${always ? "fatal" : "fatal trap"} ${isDirection(action) ? action : "other"}`;
    return {
      x,
      y,
      kind,
      note: `${action} is fatal ${after === 0 ? "at the start" : `after move ${after}`}${always ? "" : ", but not always"}`,
    };
  });
  return [...(shown.unneeded ? unneeded : []), ...(shown.fatal ? fatal : []), ...faults];
}
