import type { Game } from "../../game/game.ts";
import { WAIT } from "../../game/inputs.ts";

/** Takes back one `back`: it plays on to the next turn that changes something, or up to the next key in real time. */
export function redoMove(game: Game): boolean {
  const { history, hash } = game;
  const goesOn = (): boolean => (game.scene.isRealTime ? history.codes[history.position] === WAIT : game.hash === hash);
  if (!game.redo()) return false;
  while (goesOn() && game.redo());
  return true;
}
