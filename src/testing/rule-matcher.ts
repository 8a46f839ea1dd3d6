import type { Point } from "../base/direction.ts";
import { explainRule, lastTickOf, ruleIndex } from "../game/rules.ts";
import { type Fired, watchRules } from "../rules/rewrite/watch.ts";
import { gameOf, type Verdict } from "./verdict.ts";

export interface FiredFilter {
  /** A cell that the match covers. */
  cell?: Point;
  /** Exactly this many matches; without it, at least one. */
  times?: number;
}

export function toHaveFired(received: unknown, rule: number | string, { cell, times }: FiredFilter = {}): Verdict {
  const game = gameOf(received);
  const index = ruleIndex(game, rule);
  const last = lastTickOf(game);
  if (!last)
    throw new Error("toHaveFired looks at the last tick, and this game has played none since it began or restarted");
  const { before, input } = last;
  const fired: Fired[] = [];
  const copy = before.clone();
  watchRules(copy.tree, (one) => fired.push(one));
  copy.step(input);
  const isAtCell = ({ cells }: Fired): boolean => !cell || cells.some(({ x, y }) => x === cell.x && y === cell.y);
  const { length } = fired.filter((one) => one.index === index && isAtCell(one));
  const pass = times === undefined ? length > 0 : length === times;
  const message = (): string => {
    const asked = `${cell ? ` at (${cell.x}, ${cell.y})` : ""}${times === undefined ? "" : ` ${times} times`}`;
    const others = [...new Set(fired.map((one) => `  rule ${one.index}: ${one.rule}`))];
    return [
      `expected ${game.scene.data.rules?.[index]} ${pass ? "not " : ""}to fire${asked} in the last tick, and found ${length}`,
      explainRule(before, { rule: index, input, cell }).message,
      others.length > 0 ? "These rules fired:" : "No rule fired.",
      ...others,
    ].join("\n");
  };
  return { pass, message };
}
