import { GridotError } from "../base/errors.ts";
import { Game } from "../game/game.ts";
import { Simulator } from "../game/simulator.ts";
import type { Scene } from "../scene/scene.ts";
import type { Reason, Solution } from "../solver/outcome.ts";
import { Budget, type Limits } from "./budget.ts";
import { difficultyOf } from "./difficulty.ts";
import { Explorer } from "./explorer.ts";
import { type FatalMove, fatalMovesAlong } from "./mistakes.ts";
import { shortestWins } from "./shortest.ts";
import { type Unneeded, unneededThings } from "./unneeded.ts";
import { ruleIndexes, winningPart, winOf, withoutRule } from "./variants.ts";

export interface RuleUse {
  /** Its place in the scene's `rules`, from 0. */
  readonly index: number;
  readonly rule: string;
  /** Whether the level cannot be won without it. */
  readonly needed: boolean | null;
}

/** What a level is like. A value that the time or the memory did not settle is null. */
export interface Analysis {
  readonly status: Solution["status"];
  /** Why the status is unknown. */
  readonly reason?: Reason;
  /** The best win that was found, as `game.step` takes its moves. */
  readonly actions: readonly string[];
  /** The fewest moves that win. */
  readonly shortest: number | null;
  /** How many lists of actions win in as few. */
  readonly shortestSolutions: number | null;
  readonly positions: number | null;
  /** The positions from which no win can be reached. */
  readonly deadEnds: number | null;
  /** Higher is harder. */
  readonly difficulty: number | null;
  /** Whether the difficulty rests on only a part of the positions. */
  readonly difficultyIsEstimate: boolean;
  readonly rules: readonly RuleUse[];
  readonly unneeded: readonly Unneeded[] | null;
  readonly fatalMoves: readonly FatalMove[] | null;
}

/** Each step's share of the time that is left. */
const SHARES = { anyWin: 0.5, shortestWin: 0.2, graph: 0.9, graphBeforeRules: 0.6, rules: 0.7 };

/**
 * @internal Analyzes a game's level from its start. `stored` is the author's solution, which serves if it wins. Throws a
 * GridotError for a real-time game, or if a script fails. Only the rules at `indexes` are tested.
 */
export function analyzeLevel(
  { scene, start }: Game,
  limits: Limits,
  stored: readonly string[] = [],
  indexes = ruleIndexes(scene),
): Analysis {
  const budget = new Budget(limits);
  const game = new Game(scene, start);
  assertAnalyzable(scene);
  const known = winningPart(new Game(scene, start), stored);
  const any: Solution = known
    ? { status: "solved", actions: known, expanded: 0 }
    : budget.part(SHARES.anyWin).solve(game, false, false);
  const optimal = any.status === "solved" ? budget.part(SHARES.shortestWin).solve(game, true) : any;
  const found = optimal.status === "solved" ? optimal : any;

  const explorer = Explorer.of(new Simulator(game), {
    solution: found.actions,
    memoryBytes: limits.memoryBytes,
    shouldStop: budget.part(indexes.length > 0 ? SHARES.graphBeforeRules : SHARES.graph).isSpent,
  });
  const { graph } = explorer;
  const isComplete = graph.isComplete && scene.listsEveryInput;
  const wins = shortestWins(graph);
  const actions = wins ? explorer.linesOf(wins.path) : found.actions;
  const status = wins ? "solved" : found.status;
  const isShortest = optimal.status === "solved" || (wins?.isExact === true && scene.listsEveryInput);

  const without = (index: number, part: Budget) => winOf(() => withoutRule(game, index), actions, part);
  const winsWithout = status === "solved" ? budget.part(SHARES.rules).answer(indexes, without) : [];
  return {
    status,
    reason: wins ? undefined : found.reason,
    actions,
    shortest: isShortest ? actions.length : null,
    shortestSolutions: status === "unsolvable" ? 0 : wins?.isExact && scene.listsEveryInput ? wins.count : null,
    positions: isComplete ? graph.count : null,
    deadEnds: isComplete ? graph.countDeadEnds() : null,
    difficulty: wins ? difficultyOf(graph, actions.length) : null,
    difficultyIsEstimate: wins !== undefined && !isComplete,
    rules: indexes.map((index, at) => ({
      index,
      rule: scene.data.rules?.[index].trim() ?? "",
      needed: winsWithout[at] === undefined ? null : winsWithout[at] === null,
    })),
    unneeded: isShortest ? unneededThings(game, actions, budget, true) : null,
    fatalMoves: wins && isComplete ? fatalMovesAlong(explorer, wins.path) : null,
  };
}

function assertAnalyzable({ isRealTime, origin, players }: Scene): void {
  if (players.length > 0) {
    const advice = '"gridot solve" gives its value under best play, and "gridot match" shows whether it is balanced';
    throw new GridotError(`this game has players, and only puzzles are analyzed; ${advice}`, { file: origin.game });
  }
  if (!isRealTime) return;
  const message = "this game runs in real time, so it has no positions to count; players' saves of it can be analyzed";
  throw new GridotError(message, { file: origin.game });
}
