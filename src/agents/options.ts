import { GridotError } from "../base/errors.ts";
import { grouped, quote, suggest } from "../base/wording.ts";
import type { LoadOptions } from "../game/load-options.ts";

export interface EnvironmentOptions extends Pick<LoadOptions, "set"> {
  /** How many games are played side by side; 1 by default. */
  count?: number;
  /** The levels that episodes are drawn from, by number; all by default. */
  levels?: readonly number[];
  /** Makes each episode's level from its seed, as `gridot generate` would. */
  generate?: { width?: number; height?: number; stones?: number };
  /** The input lines that an agent chooses from, in place of the scene's own. */
  actions?: readonly string[];
  /** The ticks that one step takes. The action comes in the first. */
  ticks?: number;
  /** Cuts an episode short after this many steps. */
  maxSteps?: number;
  /** The name in the scene's `state` whose change is the reward. */
  reward?: string;
  /** Added to the reward of an episode's last step; 1 and -1 by default. */
  winReward?: number;
  lossReward?: number;
  /** Pads observations to at least this width and height. */
  size?: readonly [width: number, height: number];
  /** False calls every action legal, which saves trying each of them in each new position. */
  masks?: boolean;
  /** Whether the step after an episode's end starts the next episode; true by default. */
  autoReset?: boolean;
}

export interface ResetOptions {
  /** The level for every game, or one for each. Without it, and in the episodes that follow, the seed picks one. */
  level?: number | readonly number[];
  /** For each game, whether to reset it; all by default. */
  resetMask?: readonly boolean[];
}

const MOST_GAMES = 65_536;

type Rule = readonly [expected: string, holds: (value: unknown) => boolean];

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 1;
const isList = (value: unknown, holds: Rule[1]): boolean =>
  Array.isArray(value) && value.length > 0 && value.every(holds);
const isText = (value: unknown): boolean => typeof value === "string";
const COUNT: Rule = ["a whole number from 1", isCount];
const NUMBER: Rule = ["a number", Number.isFinite];
const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];
const TABLE: Rule = ["names with their values", (value) => typeof value === "object" && !Array.isArray(value)];

const RULES: Record<keyof EnvironmentOptions, Rule> = {
  set: TABLE,
  count: [
    `from 1 to the limit of ${grouped(MOST_GAMES)} games`,
    (value) => isCount(value) && (value as number) <= MOST_GAMES,
  ],
  levels: ["a list of level numbers", (value) => isList(value, isCount)],
  generate: TABLE,
  actions: ["a list of input lines", (value) => isList(value, isText)],
  ticks: COUNT,
  maxSteps: COUNT,
  reward: ["a name in the scene's state", isText],
  winReward: NUMBER,
  lossReward: NUMBER,
  size: ["a width and a height", (value) => isList(value, isCount) && (value as unknown[]).length === 2],
  masks: FLAG,
  autoReset: FLAG,
};

/** Options come from Python too, where no compiler has seen them. */
function check(options: object, rules: Record<string, Rule>): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name))
      throw new GridotError(`unknown option ${quote(name)}; ${suggest(name, Object.keys(rules))}`);
    const [expected, holds] = rules[name];
    if (value !== undefined && !holds(value)) throw new GridotError(`the option ${quote(name)} must be ${expected}`);
  }
}

export function checkOptions(options: EnvironmentOptions): void {
  check(options, RULES);
  check(options.generate ?? {}, { width: COUNT, height: COUNT, stones: COUNT });
}

export function checkReset(options: ResetOptions, count: number): void {
  const forEachGame = (value: unknown, holds: Rule[1]): boolean =>
    isList(value, holds) && (value as unknown[]).length === count;
  check(options, {
    level: [
      "a level's number, or a list of one for each game",
      (value) => isCount(value) || forEachGame(value, isCount),
    ],
    resetMask: ["a list of true or false for each game", (value) => forEachGame(value, FLAG[1])],
  });
}
