// Random input for a game: one entry for each tick, which is an action or WAIT.

import { Refusal } from "../../base/errors.ts";
import type { Game } from "../../game/game.ts";
import { formatEvent } from "../../game/lines.ts";
import { argumentChoices } from "../../scene/input/actions.ts";
import type { InputEvent } from "../../tree/nodes/node.ts";
import { ANSWER, answers } from "../../tree/waiting/dialog.ts";

export const WAIT = "wait";

/** In real time a player presses a key now and then, not on every tick. */
const KEY_CHANCE = 0.1;
const LISTED_CHANCE = 0.75;
/** For an argument whose values the scene does not list: each serves as a name and as a number. */
const FREE_ARGUMENTS = ["0", "1", "2"];

function pick<T>(items: readonly T[], random: () => number): T | undefined {
  return items[Math.floor(random() * items.length)];
}

/** One of `actions`, or else any action that the scene declares. A dialog is answered, or play would stop at it. */
export function randomInput(game: Game, random: () => number, actions?: readonly string[]): string {
  if (game.scene.isRealTime && random() >= KEY_CHANCE) return WAIT;
  const answer = actions?.some((action) => action.startsWith(ANSWER)) ? undefined : answers(game.tree);
  if (answer) return formatEvent(pick(answer, random) as InputEvent);
  if (actions) return pick(actions, random) ?? WAIT;
  // Mostly a listed action, so that play gets somewhere; but a person can give any, and scripts must cope.
  const listed = game.scene.actionList && random() < LISTED_CHANCE && game.scene.actionList.read(game.tree);
  if (listed && listed.length > 0) return formatEvent(pick(listed, random) as InputEvent);
  const action = pick(game.actions, random);
  if (!action) return WAIT;
  const { width, height } = game.board;
  if (action.pointer) return `${action.name} ${Math.floor(random() * width)}|${Math.floor(random() * height)}`;
  const args = action.args.map((argument) => {
    const isListed = argument.choices !== undefined || argument.group !== undefined;
    return pick(isListed ? argumentChoices(argument, game.tree) : FREE_ARGUMENTS, random) ?? "";
  });
  return formatEvent({ action: action.name, args });
}

/** Returns whether a tick passed: the game may have ended, or refuse the input. */
export function tryInput(game: Game, input: string): boolean {
  try {
    return game.step(input === WAIT ? undefined : input);
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** As `gridot run --input` reads them, with each run of waits on one line. */
export function inputLines(inputs: readonly string[]): string[] {
  const lines: string[] = [];
  for (let start = 0, end = 1; start < inputs.length; start = end++) {
    while (inputs[start] === WAIT && inputs[end] === WAIT) end++;
    lines.push(inputs[start] === WAIT ? `${WAIT} ${end - start}` : inputs[start]);
  }
  return lines;
}
