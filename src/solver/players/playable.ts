// Which games the computer can play.

import { GridotError } from "../../base/errors.ts";
import type { Scene } from "../../scene/scene.ts";

/** What a bot needs of a game. Each need includes those before it. */
export type Need = "turns" | "listed actions" | "open board";

/** Why a bot cannot play a scene, if it cannot. The search needs the most, and is the default. */
export function whyUnplayable(scene: Scene, need: Need = "open board"): string | undefined {
  if (scene.players.length === 0) return 'it has no players; add them to the scene, as in "players": ["x", "o"]';
  if (scene.isRealTime) return 'it runs in real time, and the computer can only take turns ("clock": "turns")';
  if (need !== "turns" && !scene.listsEveryInput)
    return 'an action takes free text, which the computer cannot make up; give its arguments "choices" or a "group", or list the actions in a script\'s _legalActions';
  if (need === "open board" && scene.data.fog)
    return 'it has "fog", and the computer would see all that the fog hides; people can still share a screen';
  return undefined;
}

export function assertPlayable(scene: Scene, need?: Need): void {
  const reason = whyUnplayable(scene, need);
  if (reason) throw new GridotError(`the computer cannot play this game: ${reason}`, { file: scene.origin.game });
}
