import type { Analysis, RuleUse } from "./analyze.ts";

export interface RuleSummary extends Omit<RuleUse, "needed"> {
  /** The first level that is known to need it. */
  readonly firstNeeded?: number;
  /** False if an earlier level may need it too. */
  readonly isSettled: boolean;
}

/** What a set of levels is like. Levels are given by their index in the list that was summarized. */
export interface Summary {
  /** The levels that have a difficulty, easiest first. */
  readonly order: readonly number[];
  /** Each rule of any level. */
  readonly rules: readonly RuleSummary[];
}

export function summarize(levels: readonly Analysis[]): Summary {
  const rated = [...levels.keys()].filter((index) => levels[index].difficulty !== null);
  const keyOf = ({ index, rule }: RuleUse): string => `${index} ${rule}`;
  const distinct = new Map(levels.flatMap(({ rules }) => rules.map((use) => [keyOf(use), use])));
  return {
    order: rated.sort((a, b) => Number(levels[a].difficulty) - Number(levels[b].difficulty)),
    rules: [...distinct].map(([key, { index, rule }]) => {
      const needs = levels.map(
        ({ status, rules }) => status !== "unsolvable" && rules.find((use) => keyOf(use) === key)?.needed,
      );
      const first = needs.indexOf(true);
      const isSettled = !needs.slice(0, first < 0 ? undefined : first).includes(null);
      return { index, rule, firstNeeded: first < 0 ? undefined : first, isSettled };
    }),
  };
}
