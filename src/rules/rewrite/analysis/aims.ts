// What a win needs, as tiles to bring together: from the win conditions, and from the rules that they depend on.

import { INSIDE } from "../compile/facts.ts";
import type { Goal } from "../compile/program.ts";
import { WIN } from "../compile/rule.ts";
import type { Shape } from "../compile/shape.ts";
import { kindAfter, type RuleSurvey, testsOf } from "./survey.ts";

/** Like a win condition, with `spares` as the cells that a subject should be brought to. */
export type Aim = Omit<Goal, "places">;

/** With more `win` rules than this, the rest are left out of the estimate. */
const MOST_WIN_RULES = 4;

/** The ways to win, each as the aims that must all be met. */
export function aimsOf(survey: RuleSurvey): Aim[][] {
  const { goals } = survey.program;
  const ways = goals.length === 0 ? [] : [goals.map((goal) => (goal.amount === "no" ? removalOf(survey, goal) : goal))];
  const winning = new Map<string, Aim>();
  for (const { commands, patterns } of survey.rules.keys()) {
    if (!commands || !(commands.flags & WIN)) continue;
    const facts = patterns.flatMap((parts) => parts.flatMap(({ shape }) => standingFacts(survey, shape)));
    const [subject, place] = [...new Set(facts)].map(cellWith);
    if (place)
      winning.set(facts.toSorted().join(), { amount: "some", witnesses: [], subjects: [subject], spares: [place] });
  }
  return [...ways, ...[...winning.values()].slice(0, MOST_WIN_RULES).map((aim) => [aim])];
}

/** "No crate", where the rules remove a crate only beside a pit, is a matter of bringing the two together. */
function removalOf(survey: RuleSurvey, goal: Goal): Aim {
  const kinds = survey.kindsIn(goal.subjects);
  const isPartner = (fact: number): boolean =>
    survey.kindsOf(fact).every((kind) => !kinds.has(kind) && !survey.playerKinds.has(kind));
  const partners = survey.writes
    .filter(({ effect, before }) => before.every((kind) => kinds.has(kind) && !kinds.has(kindAfter(effect, kind))))
    .filter(({ part }) => !part.effects.some(({ kind }) => kinds.has(kind)))
    .map(({ part }) => standingFacts(survey, part.shape).find(isPartner));
  const isKnown = goal.places.length === 0 && !partners.includes(undefined);
  return { ...goal, spares: isKnown ? [...new Set(partners as number[])].map(cellWith) : [] };
}

/** The facts that a shape needs and that can hold between turns. A moving player stands for the player. */
function standingFacts(survey: RuleSurvey, shape: Shape): number[] {
  return testsOf(shape).flatMap(({ fact, isNegated }) => {
    if (isNegated || fact === INSIDE) return [];
    if (survey.facts[fact].move <= 0) return fact;
    return survey.kindsOf(fact).some((kind) => survey.playerKinds.has(kind)) ? survey.program.playerFacts[0] : [];
  });
}

const cellWith = (fact: number): Shape => ({ length: 1, tests: [fact, 0, 0], required: 3, done: [] });
