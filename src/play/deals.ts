// As in PuzzleScript, each restart of a level with `random` rules gives new random numbers (a new "deal"). A Game's own
// restart repeats its numbers, so the new deal is another Game with another seed.

import { DEFAULT_SEED, Game } from "../game/game.ts";
import { RESTART } from "../game/history.ts";
import type { Play } from "./play.ts";
import { hasRandomRules, randomSeed } from "./runs.ts";
import type { Session } from "./session/session.ts";

/** A seed that somebody chose is kept, and so is the fixed one that the editor and `gridot run` use. */
export const dealsAnew = ({ game, source }: Session): boolean =>
  source?.seed === undefined && game.start.seed !== DEFAULT_SEED && hasRandomRules(game.scene.data);

export function dealAnew(play: Play, { game, slot, isAssisted, previousDeal }: Session): void {
  const dealt = new Game(game.scene, { seed: randomSeed(), carried: game.start.carried });
  play.replace(dealt, { slot, isAssisted, previousDeal: game.history.position > 0 ? game : previousDeal });
}

/** Deals anew if the player or a rule has just restarted, once that turn has been shown. Returns whether it did. */
export function dealAfterRestart(play: Play): boolean {
  const { session } = play;
  if (!session || play.menu || session.isAnimating || session.game.tick > 0) return false;
  const { codes, position, length } = session.game.history;
  const isDue = position === length && codes[position - 1] === RESTART && dealsAnew(session);
  if (isDue) play.attempt(() => dealAnew(play, session));
  return isDue && play.session !== session;
}

/** Returns to the game before the restart, if undo has nothing else to take back. */
export function undoDeal(play: Play, { game, slot, previousDeal }: Session): void {
  if (previousDeal && game.history.position === 0) play.replace(previousDeal, { slot, isAssisted: true });
}
