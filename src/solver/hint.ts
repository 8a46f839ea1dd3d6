import { GridotError } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import { RESTART } from "../game/history.ts";
import type { Solution } from "./outcome.ts";
import { type OpponentOptions, planTurn } from "./players/opponent.ts";
import { type SolveOptions, solve } from "./solve.ts";

export type Hint =
  | { kind: "move"; action: string; movesLeft: number }
  /** In a game with players: what the computer would play, to the end of the turn or its first random action. */
  | { kind: "turn"; actions: readonly string[] }
  /** `undos` presses of back lead to a position that can be won, if one is known. */
  | { kind: "lost"; undos: number | undefined }
  | { kind: "unknown" };

/** The hint for each position along a solution, by the game's hash. */
export type Plan = ReadonlyMap<string, Hint>;

export interface Advice {
  readonly hint: Hint;
  readonly plan?: Plan;
}

/** Once a win is known, the part of the time left that goes to finding the shortest. */
const SHORTEST_SHARE = 0.125;

const plans = new WeakMap<Game, Plan>();

/** Returns a hint from the last solution found. Two separate searches could send a player back and forth for ever. */
export function recallHint(game: Game): Hint | undefined {
  return plans.get(game)?.get(game.hash);
}

export function rememberAdvice(game: Game, { hint, plan }: Advice): Hint {
  if (plan) plans.set(game, plan);
  return hint;
}

/** The next move towards a win, or the way back from a lost position. It leaves `game` untouched. */
export function findHint(game: Game, options: SolveOptions): Hint {
  return recallHint(game) ?? rememberAdvice(game, advise(game, options));
}

/** `opponent` is for a game with players, where the advice takes a budget of positions and ignores the time. */
export function advise(game: Game, options: SolveOptions, opponent?: OpponentOptions): Advice {
  if (game.scene.isRealTime || game.status === "won") return { hint: { kind: "unknown" } };
  const deadline = options.now() + 1000 * options.seconds;
  const search = (position: Game, share: number, optimal = false): Solution =>
    solve(position, { ...options, optimal, actionsOnly: true, seconds: (share * (deadline - options.now())) / 1000 });
  try {
    if (game.player) return adviseTurn(game, { ...opponent, skipsErrors: true, onProgress: () => void options.now() });
    const found = search(game, 1);
    if (found.status === "unknown") return { hint: { kind: "unknown" } };
    if (found.status === "unsolvable")
      return { hint: { kind: "lost", undos: countUndos(game, (earlier) => search(earlier, 0.5).status === "solved") } };
    const shortest = search(game, SHORTEST_SHARE, true);
    const plan = planOf(game, (shortest.status === "solved" ? shortest : found).actions, (rest) => ({
      kind: "move",
      action: rest[0],
      movesLeft: rest.length,
    }));
    return { hint: plan.get(game.hash) as Hint, plan };
  } catch (error) {
    // A script's mistake on a path that the player may never take should not end their game.
    if (error instanceof GridotError) return { hint: { kind: "unknown" } };
    throw error;
  }
}

function adviseTurn(game: Game, options: OpponentOptions): Advice {
  const plan = planOf(game, planTurn(game, options), (actions) => ({ kind: "turn", actions }));
  return { hint: plan.get(game.hash) ?? { kind: "unknown" }, plan };
}

/** `hintFor` is given the actions that are left. */
function planOf(game: Game, actions: readonly string[], hintFor: (rest: readonly string[]) => Hint): Plan {
  const replay = game.clone();
  const plan = new Map<string, Hint>();
  for (const [index, action] of actions.entries()) {
    plan.set(replay.hash, hintFor(actions.slice(index)));
    if (index < actions.length - 1) replay.step(action);
  }
  return plan;
}

/** Every position before a winnable one is winnable too, so this is an exponential search, then a binary one. */
function countUndos(game: Game, canWin: (position: Game) => boolean): number | undefined {
  const most = pressesToStart(game);
  let tooFew = 0;
  let enough: number | undefined;
  while (enough === undefined ? tooFew < most : enough - tooFew > 1) {
    const presses: number = enough === undefined ? Math.min(2 * tooFew + 1, most) : (tooFew + enough) >> 1;
    const earlier = game.clone();
    for (let made = 0; made < presses; made++) earlier.back();
    if (canWin(earlier)) enough = presses;
    else tooFew = presses;
  }
  return enough;
}

/** Within the present attempt: what lies before a restart is another one. */
function pressesToStart(game: Game): number {
  const earlier = game.clone();
  const { history } = earlier;
  const start = history.codes.subarray(0, history.position).lastIndexOf(RESTART) + 1;
  let presses = 0;
  while (earlier.back() && history.position >= start) presses++;
  return presses;
}
