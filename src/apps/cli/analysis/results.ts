// What `gridot analyze` has found, and the words that its table and its page share.

import type { Analysis } from "../../../analysis/analyze.ts";
import type { Move } from "../../../analysis/mistakes.ts";
import type { Blunder } from "../../../analysis/playtests.ts";
import type { RuleSummary } from "../../../analysis/summary.ts";
import { counted, grouped, quote } from "../../../base/wording.ts";
import type { LevelPictures } from "../../../platform/node/images/level-pictures.ts";
import type { LevelAnswer, SaveAnswer } from "../../../platform/node/workers/analyze-worker.ts";
import { REASONS } from "../../../solver/outcome.ts";

export interface LevelResult extends LevelAnswer {
  readonly file: string;
  readonly level: number;
  /** Its number, with its file if there are several. */
  readonly name: string;
}

/** All players' saves of one level. */
export interface PlaytestResult {
  readonly game: string;
  readonly level: number;
  readonly title: string;
  readonly saves: number;
  readonly wins: number;
  readonly attempts: number;
  readonly restarts: number;
  readonly unsettled: number;
  /** The commonest first. Each is the earliest example, with the moves played on by all `count` attempts. */
  readonly fatalMoves: readonly (Blunder & { readonly count: number })[];
  readonly pictures?: LevelPictures;
}

function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return [...groups.values()];
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function playtestsOf(saves: readonly SaveAnswer[]): PlaytestResult[] {
  const results = groupsOf(saves, ({ key }) => key).map((group): PlaytestResult => {
    const [{ game, level, title, pictures }] = group;
    const playtests = group.map(({ playtest }) => playtest);
    const blunders = playtests.flatMap((playtest) => playtest.blunders).sort((a, b) => a.move - b.move);
    const fatalMoves = groupsOf(blunders, ({ x, y, action }) => [x, y, action])
      .map((like) => ({ ...like[0], count: like.length, playedOn: sum(like.map(({ playedOn }) => playedOn)) }))
      .sort((a, b) => b.count - a.count);
    const total = (key: "won" | "attempts" | "restarts" | "unsettled"): number =>
      sum(playtests.map((playtest) => Number(playtest[key])));
    const counts = { wins: total("won"), attempts: total("attempts"), restarts: total("restarts") };
    return { game, level, title, saves: group.length, ...counts, unsettled: total("unsettled"), fatalMoves, pictures };
  });
  return results.sort((a, b) => a.game.localeCompare(b.game) || a.level - b.level);
}

const figure = (value: number | null): string =>
  value === null ? "?" : value < 1e15 ? grouped(value) : value.toExponential(1);

export function difficultyText({ status, difficulty, difficultyIsEstimate }: Analysis): string {
  if (difficulty === null) return status === "unsolvable" ? "-" : "?";
  return `${difficultyIsEstimate ? "~" : ""}${difficulty.toFixed(1)}`;
}

/** Each figure of a level, by its heading. */
export const FIGURES: Readonly<Record<string, (analysis: Analysis) => string>> = {
  shortest: ({ status, shortest, actions }) =>
    status === "unsolvable"
      ? "no win"
      : shortest === null && status === "solved"
        ? `≤${actions.length}`
        : figure(shortest),
  ways: ({ shortestSolutions }) => figure(shortestSolutions),
  positions: ({ positions }) => figure(positions),
  "dead ends": ({ deadEnds }) => figure(deadEnds),
  difficulty: difficultyText,
};

export const LEGEND = "? was not settled and ~ is an estimate; a longer --time or more --memory may settle them";

export const isSettled = ({ positions, rules, status, unneeded }: Analysis): boolean =>
  positions !== null && (status !== "solved" || (unneeded !== null && rules.every(({ needed }) => needed !== null)));

export const moveText = ({ action, x, y }: Move): string =>
  x === undefined || action.includes("|") ? action : `${action} from (${x}, ${y})`;

/** What else there is to say of a level, a line each. */
export function remarksOf({ analysis: { reason, rules, unneeded } }: LevelResult): string[] {
  const numbers = (needed: boolean | null): string =>
    rules.flatMap((use) => (use.needed === needed ? use.index : [])).join(", ");
  const things = unneeded?.map(({ title, glyph, x, y }) => `${title} ${quote(glyph)} at (${x}, ${y})`) ?? [];
  const isRated = rules.some(({ needed }) => needed !== null);
  return [
    reason ? `no win was found: ${REASONS[reason]}` : "",
    isRated ? `rules needed: ${numbers(true) || "none"}${numbers(null) && `; not settled: ${numbers(null)}`}` : "",
    things.length > 0 ? `could do without: ${things.join("; ")}` : "",
  ].filter(Boolean);
}

/** Where a rule is first needed. */
export function firstNeedText({ firstNeeded, isSettled }: RuleSummary, levels: readonly LevelResult[]): string {
  const doubt = isSettled ? "" : " ?";
  return firstNeeded === undefined ? `never${doubt}` : `${levels[firstNeeded].name}${doubt}`;
}

export const playtestText = ({ saves, wins, attempts, restarts }: PlaytestResult): string =>
  `${counted(saves, "save")}, ${wins} won, ${counted(attempts, "attempt")}, ${counted(restarts, "restart")}`;

export function playtestRemarks({ fatalMoves, unsettled }: PlaytestResult): string[] {
  const lines = fatalMoves.map(
    (fatal) =>
      `${counted(fatal.count, "attempt")} lost by ${moveText(fatal)}, at the earliest as move ${fatal.move}; ` +
      `${counted(fatal.playedOn, "move")} played after it`,
  );
  const doubt = `${counted(unsettled, "attempt")} not searched to the end: out of time, or a game in real time`;
  return unsettled > 0 ? [...lines, doubt] : lines;
}
