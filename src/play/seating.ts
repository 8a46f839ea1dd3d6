// Who plays which side, in a game with players.

import { parse } from "jsonc-parser";
import { GridotError } from "../base/errors.ts";
import { quote, suggest } from "../base/wording.ts";
import type { Scene } from "../scene/scene.ts";
import { DEFAULT_STRENGTH, STRENGTHS, type Strength } from "../solver/players/opponent.ts";
import { assertPlayable, whyUnplayable } from "../solver/players/playable.ts";

export interface Seating {
  /** The players that the computer plays. People play the others. */
  readonly computer: readonly string[];
  readonly strength: Strength;
}

/** Whether the computer can take these sides in a scene. */
export const fits = (scene: Scene, { computer }: Seating): boolean =>
  whyUnplayable(scene) === undefined && computer.every((player) => scene.players.includes(player));

/** The seating that a flag or an option asks for. It throws if that cannot be. */
export function checkedSeating(scene: Scene, bots: readonly string[], strength: string = DEFAULT_STRENGTH): Seating {
  if (bots.length > 0) assertPlayable(scene);
  if (!Object.hasOwn(STRENGTHS, strength))
    throw new GridotError(`unknown strength ${quote(String(strength))}; ${suggest("", Object.keys(STRENGTHS))}`);
  const computer = bots.map((bot) => {
    const { players } = scene;
    const name = String(bot);
    const player = players.includes(name) ? name : players.find((each) => each.toLowerCase() === name.toLowerCase());
    if (player === undefined) throw new GridotError(`unknown player ${quote(name)}; ${suggest(name, players)}`);
    return player;
  });
  return { computer, strength: strength as Strength };
}

/** The seating that the text of a save remembers, if it is one that this version knows. */
export function seatingIn(save: string): Seating | undefined {
  const { computer, strength } = parse(save)?.opponent ?? {};
  return Array.isArray(computer) && Object.hasOwn(STRENGTHS, strength) ? { computer, strength } : undefined;
}
