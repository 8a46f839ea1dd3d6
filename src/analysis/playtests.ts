// What players did in a level, from their saves.

import type { Game } from "../game/game.ts";
import { RESTART } from "../game/history.ts";
import { formatEvent } from "../game/lines.ts";
import type { Budget } from "./budget.ts";
import { type Move, moveAt } from "./mistakes.ts";

/** The move after which an attempt could no longer be won. */
export interface Blunder extends Move {
  /** Its number in the attempt, from 1. */
  readonly move: number;
  /** How many more moves the player made before restarting or stopping. */
  readonly playedOn: number;
  /** The attempt up to and including it. */
  readonly actions: readonly string[];
}

export interface Playtest {
  readonly attempts: number;
  readonly restarts: number;
  readonly won: boolean;
  readonly blunders: readonly Blunder[];
  /** The attempts for which the time did not settle whether, or from when, they were lost. */
  readonly unsettled: number;
}

/** Entries of the history, from `start` up to but without `end`. */
interface Attempt {
  readonly start: number;
  readonly end: number;
}

/** Reviews the history of a game that was opened from a save. */
export function reviewPlaytest(saved: Game, budget: Budget): Playtest {
  const game = saved.clone();
  const { history } = game;
  const codes = [...history.codes.subarray(0, history.position)];
  const restarts = [...codes.keys()].filter((entry) => codes[entry] === RESTART);
  const attempts = [-1, ...restarts]
    .map((restart, index): Attempt => ({ start: restart + 1, end: restarts[index] ?? codes.length }))
    .filter(({ start, end }) => end > start);
  const won = game.status === "won";
  const goTo = (entry: number): Game => {
    while (history.position > entry) game.undo();
    while (history.position < entry) game.redo();
    return game;
  };
  const lineOf = (code: number): string => history.inputs.all[code].events.map(formatEvent).join(" + ") || "wait";

  // A position after a lost one is lost too, so a binary search finds the first.
  const blunderOf = ({ start, end }: Attempt, part: Budget): Blunder | null | undefined => {
    const statusAt = (entry: number) => part.solve(goTo(entry)).status;
    const last = statusAt(end);
    if (last !== "unsolvable") return last === "solved" ? null : undefined;
    let [winnable, lost] = [start - 1, end];
    while (lost - winnable > 1) {
      const middle = (winnable + lost) >> 1;
      const status = statusAt(middle);
      if (status === "unknown") return undefined;
      if (status === "solved") winnable = middle;
      else lost = middle;
    }
    if (lost === start) return null;
    const actions = codes.slice(start, lost).map(lineOf);
    return { ...moveAt(goTo(winnable), lineOf(codes[winnable])), move: actions.length, playedOn: end - lost, actions };
  };
  const failed = won ? attempts.slice(0, -1) : attempts;
  const blunders = game.scene.isRealTime ? failed.map(() => undefined) : budget.answer(failed, blunderOf);
  return {
    attempts: attempts.length,
    restarts: restarts.length,
    won,
    blunders: blunders.flatMap((blunder) => blunder ?? []),
    unsettled: blunders.filter((blunder) => blunder === undefined).length,
  };
}
