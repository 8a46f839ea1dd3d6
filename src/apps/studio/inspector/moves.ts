// A game's inputs apart from the game, so that they can be played again under changed rules.

import type { Problem } from "../../../base/errors.ts";
import { Game } from "../../../game/game.ts";
import { RESTART } from "../../../game/history.ts";
import type { Recording } from "../../../game/recording.ts";
import { RESTART_TOKEN } from "../../../game/save.ts";
import type { Scene } from "../../../scene/scene.ts";
import { attempt } from "../project/page-host.ts";

/** The inputs of a save, without the state that they led to. */
export type Moves = Omit<Recording, "tick" | "hash" | "state" | "restartLines">;

/** One run of a recording's `entries`, such as "3*12". */
const ENTRY = /(\w+)(?:\*(\d+))?/g;

interface Replayed {
  readonly game: Game;
  /** The error of the tick that stopped the replay, if one did. */
  readonly problems: readonly Problem[];
}

/** The entries of the history between the restarts on either side of the present. */
export function attemptOf({ history }: Game): { first: number; end: number } {
  const codes = history.codes.subarray(0, history.length);
  const next = codes.indexOf(RESTART, history.position);
  return { first: codes.subarray(0, history.position).lastIndexOf(RESTART) + 1, end: next < 0 ? codes.length : next };
}

/** A recording's entries one by one: the index of an input, or a restart. */
const entriesOf = (entries: string): string[] =>
  [...entries.matchAll(ENTRY)].flatMap(([, token, count = 1]) => Array(Number(count)).fill(token));

/**
 * The moves that lead to the present, without those that a restart took back. `targets` are the ticks that the restarts
 * returned to. A save tells only the last of those, so it keeps all its moves if it needs the others.
 */
export function movesIn(recording: Recording, targets?: readonly number[]): Moves {
  const { seed, carried, resumption, inputs, entries, position, tick } = recording;
  const moves = { seed, carried, resumption, inputs, entries, position };
  if (!entries.includes(RESTART_TOKEN)) return moves;
  const all = entriesOf(entries);
  const restarts = all.slice(0, position).flatMap((entry, at) => (entry === RESTART_TOKEN ? at : []));
  let kept: string[] = [];
  let reached = tick;
  // From the last attempt back: each gives the ticks between its restart's target and where the next one began.
  for (const [index, at] of [...restarts.entries()].reverse()) {
    const target = index === restarts.length - 1 ? tick - (position - at - 1) : targets?.[index];
    if (target === undefined) return moves;
    if (target < reached) kept = all.slice(at + 1, at + 1 + reached - target).concat(kept);
    reached = Math.min(reached, target);
    if (reached === 0) break;
  }
  const start = reached === 0 && restarts.length > 0 ? undefined : resumption;
  kept = all.slice(0, reached - (start?.tick ?? 0)).concat(kept);
  return { ...moves, resumption: start, entries: kept.concat(all.slice(position)).join(" "), position: kept.length };
}

export const movesOf = (game: Game): Moves => movesIn(JSON.parse(game.save()), game.history.restartTargets);

/** Moves through the history to just before an entry. */
export function seek({ history }: Game, position: number): void {
  while (history.position > position && history.undo());
  while (history.position < position && history.redo());
}

/** Plays as many of the moves as the scene allows. Throws if the level cannot start. */
export function replayMoves(scene: Scene, moves: Moves): Replayed {
  const game = new Game(scene, moves);
  const { history } = game;
  let [read, reached] = [0, 0];
  const { problems } = attempt(() => {
    if (moves.resumption) history.resume(moves.resumption);
    const inputs = moves.inputs.map((events) => events.map(([action, ...args]) => ({ action, args })));
    for (const [, token, count = 1] of moves.entries.matchAll(ENTRY)) {
      const code = token === RESTART_TOKEN ? RESTART : history.inputs.codeOf(inputs[Number(token)]);
      for (let left = Number(count); left > 0; left--) {
        if (code === RESTART) history.restart(true);
        else history.step(code);
        if (++read <= moves.position) reached = history.position;
      }
    }
  });
  seek(game, reached);
  return { game, problems: read < moves.position ? problems : [] };
}
