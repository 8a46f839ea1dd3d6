// "Why did this rule not fire?", asked of the game that the inspector shows.

import type { Game } from "../../../game/game.ts";
import { explainRule, lastTickOf } from "../../../game/rules.ts";
import type { RuleExplanation } from "../../../rules/rewrite/explain/explain.ts";
import { attempt } from "../project/page-host.ts";
import type { Inspected } from "./inspected.ts";

export interface RuleAnswer extends RuleExplanation {
  /** The input of the tick that was just played, if there is one. */
  readonly last?: string;
  /** The input of the tick that is explained, if that is the next one. */
  readonly next?: string;
}

/** The inputs that a rule can be tried with. */
export function inputsOf({ scene }: Game): string[] {
  return [...scene.actions.filter(({ args }) => args.length === 0).map(({ name }) => name), "wait"];
}

/** Explains the tick that was just played, or the next one if `inspected` names its input or none was played. */
export function answerFor(game: Game, { rule, cell, input }: Inspected & { rule: number }): RuleAnswer {
  const played = lastTickOf(game);
  const last = played && (played.input.join(" + ") || "wait");
  const next = input ?? (played ? undefined : inputsOf(game)[0]);
  const asked = next === undefined && played ? played : { before: game, input: next };
  const { value, problems } = attempt(() => explainRule(asked.before, { rule, cell, input: asked.input }));
  return { last, next, ...(value ?? { outcome: "untried", message: problems[0].message, cells: [] }) };
}
