// Questions about what a game's rewrite rules do.

import type { Point } from "../base/direction.ts";
import { GridotError } from "../base/errors.ts";
import { counted, quote, suggest } from "../base/wording.ts";
import { ruleEngineOf } from "../rules/rewrite/engine.ts";
import { explainTick, type RuleExplanation } from "../rules/rewrite/explain/explain.ts";
import type { Game } from "./game.ts";
import { RESTART } from "./history.ts";
import { formatEvent } from "./lines.ts";

export interface RuleQuestion {
  /** An index into the scene's `rules`, or the rule's text. A part of the text will do if no other rule has it. */
  readonly rule: number | string;
  /** The tick's action, as `game.step` takes it. Without one, the tick has no input. */
  readonly input?: string | readonly string[];
  /** Any cell that the rule's patterns are expected to cover. Without one, the whole board is searched. */
  readonly cell?: Point;
}

const simplified = (text: string): string => text.toLowerCase().replace(/\s+/g, "");

/** @internal The index in the scene's `rules` of a rule given as in a `RuleQuestion`. */
export function ruleIndex({ scene }: Game, rule: number | string): number {
  const texts = scene.data.rules ?? [];
  if (texts.length === 0) throw new GridotError("this game has no rewrite rules");
  if (typeof rule === "number") {
    if (texts[rule] !== undefined) return rule;
    throw new GridotError(
      `there is no rule at index ${rule}; the game has ${counted(texts.length, "rule")}, from index 0`,
    );
  }
  const [all, wanted] = [texts.map(simplified), simplified(rule)];
  const indexesOf = (test: (text: string) => boolean): number[] => all.flatMap((text, at) => (test(text) ? [at] : []));
  const found = indexesOf((text) => (all.includes(wanted) ? text === wanted : text.includes(wanted)));
  if (found.length === 1) return found[0];
  if (found.length === 0) throw new GridotError(`no rule contains ${quote(rule)}; ${suggest(rule, texts)}`);
  throw new GridotError(`${quote(rule)} is in the rules at indexes ${found.join(", ")}; give more text, or an index`);
}

/** A copy of the game from before its last tick, and that tick's input. Nothing at the start or after a restart. */
export function lastTickOf(game: Game): { before: Game; input: string[] } | undefined {
  const { codes, position, inputs } = game.history;
  if (position === 0 || codes[position - 1] === RESTART) return undefined;
  const before = game.clone();
  before.undo();
  return { before, input: inputs.all[codes[position - 1]].events.map(formatEvent) };
}

/** Says whether a rule would fire in the game's next tick, and if not, which part would not match. The game is unchanged. */
export function explainRule(game: Game, { rule, input, cell }: RuleQuestion): RuleExplanation {
  const source = ruleIndex(game, rule);
  const { width, height } = game.board;
  if (cell && !game.board.contains(cell))
    throw new GridotError(`the cell (${cell.x}, ${cell.y}) is not on the board of ${width} × ${height} cells`);
  const copy = game.clone();
  const engine = ruleEngineOf(copy.tree);
  if (!engine || game.status !== "playing")
    return { outcome: "untried", message: "The rule was not tried: the game has ended.", cells: [] };
  return explainTick(copy.tree, engine, { source, point: cell, direction: [input].flat()[0] }, () => copy.step(input));
}
