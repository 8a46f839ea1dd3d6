// Semantic checks of a rule that has been parsed.

import { counted, quote } from "../../../base/wording.ts";
import type { Pattern, Term, WrittenRule } from "./parse.ts";
import type { Complain } from "./words.ts";

const MAX_ELLIPSES = 2;

export const termsIn = (patterns: readonly Pattern[]): Term[] => patterns.flat(2).filter((term) => term !== null);

export function checkRule({ marks, left, right }: WrittenRule, complain: Complain): void {
  if (marks.has("late")) {
    const moving = termsIn([...left, ...right]).find(({ prefix }) => !["", "no", "random"].includes(prefix));
    if (moving) complain(`a late rule runs after movement, so it cannot use ${quote(moving.prefix)}`, moving.at);
    if (marks.has("rigid")) complain('a late rule runs after movement, so it cannot be "rigid"', 0);
  }
  for (const { prefix, at } of termsIn(left))
    if (prefix === "random") complain('"random" picks a tile to make, so it belongs right of the arrow', at);
  if (right.length > 0 && right.length !== left.length)
    return void complain(
      `the left side has ${counted(left.length, "pattern")} and the right ${right.length}; make them equal`,
      0,
    );
  for (const [index, pattern] of left.entries()) checkPattern(pattern, right[index], complain);
}

function checkPattern(left: Pattern, right: Pattern | undefined, complain: Complain): void {
  const at = termsIn([right ?? [], left])[0]?.at ?? 0;
  if (left[0] === null || left.at(-1) === null) complain('"..." needs a cell on each side; add one, or drop it', at);
  if (left.filter((cell) => cell === null).length > MAX_ELLIPSES)
    complain(`a pattern is past the limit of ${MAX_ELLIPSES} ellipses; split the rule`, at);
  if (!right) return;
  if (left.length !== right.length)
    complain(`a pattern of ${counted(left.length, "cell")} is replaced by one of ${right.length}; make them equal`, at);
  else if (left.some((cell, index) => (cell === null) !== (right[index] === null)))
    complain('"..." must stand in the same place on both sides of the arrow', at);
}
