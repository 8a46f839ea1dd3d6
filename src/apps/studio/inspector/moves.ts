// A game's inputs apart from the game, so that they can be played again under changed rules.

import type { Problem } from "../../../base/errors.ts";
import { Game } from "../../../game/game.ts";
import { RESTART } from "../../../game/history.ts";
import type { Recording } from "../../../game/recording.ts";
import { RESTART_TOKEN } from "../../../game/save.ts";
import type { Scene } from "../../../scene/scene.ts";
import { attempt } from "../project/page-host.ts";

/** The inputs of a save, without the state that they led to. */
export type Moves = Omit<Recording, "tick" | "hash" | "state">;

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

/** The moves of the present attempt. Earlier ones are kept only if a restart led to a checkpoint, which they reach. */
export function movesIn({ seed, carried, resumption, inputs, entries, position, tick }: Recording): Moves {
  const moves = { seed, carried, resumption, inputs, entries, position };
  if (!entries.includes(RESTART_TOKEN)) return moves;
  const all = entriesOf(entries);
  const first = all.slice(0, position).lastIndexOf(RESTART_TOKEN) + 1;
  if (first === 0 || position - first !== tick) return moves;
  return { ...moves, resumption: undefined, entries: all.slice(first).join(" "), position: tick };
}

export const movesOf = (game: Game): Moves => movesIn(JSON.parse(game.save()));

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
