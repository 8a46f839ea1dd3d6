// The inputs of a game, apart from the game, so that they can be played again under changed rules.

import type { Problem } from "../../../base/errors.ts";
import { Game, type Start } from "../../../game/game.ts";
import { RESTART, type Resumption } from "../../../game/history.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { InputEvent } from "../../../tree/nodes/node.ts";
import { problemsOf } from "../project/page-host.ts";

export interface Tape {
  readonly level: number;
  readonly start: Start;
  /** What stands before the first tick, if not the level's start. */
  readonly resumption?: Resumption;
  /** One entry a tick. Those from `position` on were undone. */
  readonly ticks: readonly (readonly InputEvent[])[];
  readonly position: number;
}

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

export function tapeOf(game: Game): Tape {
  const { history, scene, start } = game;
  const { first, end } = attemptOf(game);
  const ticks = Array.from(history.codes.subarray(first, end), (code) => history.inputs.all[code].events);
  const resumption = (first === 0 && history.resumption) || undefined;
  return { level: scene.origin.level, start, resumption, ticks, position: history.position - first };
}

/** Moves through the history to just before an entry. */
export function seek({ history }: Game, position: number): void {
  while (history.position > position && history.undo());
  while (history.position < position && history.redo());
}

/** Plays as much of a tape as the scene allows. `prepare` gets the game before its first tick. */
export function replayTape(scene: Scene, tape: Tape, prepare?: (game: Game) => void): Replayed {
  const game = new Game(scene, tape.start);
  const { history } = game;
  let problems: readonly Problem[] = [];
  if (tape.resumption) history.resume(tape.resumption);
  prepare?.(game);
  try {
    for (const events of tape.ticks) if (!history.step(history.inputs.codeOf(events))) break;
  } catch (error) {
    if (history.position < tape.position) problems = problemsOf(error);
  }
  seek(game, tape.position);
  return { game, problems };
}
