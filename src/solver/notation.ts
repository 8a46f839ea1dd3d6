import { isDirection } from "../base/direction.ts";
import { GridotError } from "../base/errors.ts";
import { ROOT } from "../ecs/builtin.ts";
import type { Game } from "../game/game.ts";
import { Tally } from "../rules/push/pushable.ts";

const areDirections = (actions: readonly string[]): boolean => actions.every(isDirection);

/** Actions as the letters of `--moves`, if they are all directions. */
export const lettersOf = (actions: readonly string[]): string | undefined =>
  areDirections(actions) ? actions.map((action) => action[0]).join("") : undefined;

/** A solution for `--moves`, with pushes in capitals, if it is all directions. Otherwise, its lines for `--input`. */
export function writeSolution(game: Game, actions: readonly string[]): { moves: string } | { inputs: string[] } {
  if (!areDirections(actions)) return { inputs: [...actions] };
  const replay = game.clone();
  const { pushes } = replay.tree.world.store(Tally).fields;
  const letters = actions.map((action) => {
    const before = pushes.data[ROOT];
    replay.step(action);
    return pushes.data[ROOT] > before ? action[0].toUpperCase() : action[0];
  });
  return { moves: letters.join("") };
}

/** The way to a script's mistake, for its message. */
export function describeActions(actions: readonly string[]): string {
  const letters = lettersOf(actions);
  return letters === undefined ? `after the input ${actions.join(", ")}` : `after --moves ${letters}`;
}

/** A script's error, with the actions that lead to it. */
export function withPath(error: GridotError, actions: readonly string[]): GridotError {
  const path = describeActions(actions);
  const problems = error.problems.map((problem) => ({ ...problem, message: `${problem.message} (${path})` }));
  return new GridotError(problems, {}, { cause: error.cause });
}
