// PuzzleScript has no place for a solution, so it is kept in a comment directly below its level:
// `(gridot solution: rrud)`, or `(gridot solution: right, action, up)` where it needs more than directions.

import type { Span } from "../text/source.ts";

/** Moves, or lines of input. */
type Solution = string | readonly string[];

export interface SolutionComment extends Span {
  readonly value: Solution;
}

/** Comments nest; one level of that is enough for repeats such as `2(dl)`. */
const COMMENT_TEXT = String.raw`(?:[^()]|\([^()]*\))*`;
/** The next comment, unless a blank line comes first. */
const NEXT_COMMENT = new RegExp(String.raw`[ \t]*(?:\r\n?|\n)?[ \t]*(\((${COMMENT_TEXT})\))`, "y");
const LABEL = /^\s*gridot\s+solution\s*:/i;
const MOVES = /^[lrud\d\s()]+$/i;

/** The solution among the comments that follow a level's last row, which ends at `offset`. */
export function solutionAfter(text: string, offset: number): SolutionComment | undefined {
  NEXT_COMMENT.lastIndex = offset;
  for (let match = NEXT_COMMENT.exec(text); match; match = NEXT_COMMENT.exec(text)) {
    const [, comment, inside] = match;
    if (!LABEL.test(inside)) continue;
    const body = inside.replace(LABEL, "").trim();
    const end = NEXT_COMMENT.lastIndex;
    const value = MOVES.test(body) ? body : body.split(/\s*[,\r\n][\s,]*/).filter(Boolean);
    return body ? { value, start: end - comment.length, end } : undefined;
  }
  return undefined;
}

export const solutionComment = (solution: Solution): string =>
  `(gridot solution: ${typeof solution === "string" ? solution : solution.join(", ")})`;
