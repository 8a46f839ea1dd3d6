import type { Game } from "../../game/game.ts";
import { RESTART } from "../../game/history.ts";
import { Show } from "./show.ts";

/** In milliseconds. A GIF counts in hundredths of a second. */
export const FRAME_TIME = 40;
const TURN_FRAMES = { board: 4, log: 25 };
const OPENING_FRAMES = 12;
const CLOSING_FRAMES = 40;

/** About how many frames `film` gives, without the scene's holds. */
export function filmLength({ scene, board, history }: Game): number {
  const perEntry = scene.isRealTime ? (scene.delta * 1000) / FRAME_TIME : turnFrames(board.height);
  return Math.ceil(history.position * perEntry) + OPENING_FRAMES + CLOSING_FRAMES;
}

const turnFrames = (height: number): number => (height > 0 ? TURN_FRAMES.board : TURN_FRAMES.log);

/** Plays a copy of a game again from its start, and yields the same show once for each frame. */
export function* film(original: Game): Generator<Show> {
  const game = original.clone();
  const { history, scene } = game;
  const end = history.position;
  while (game.undo());
  const show = new Show(game);
  const next = (): boolean => {
    if (history.position === end) return false;
    const isRestart = history.codes[history.position] === RESTART;
    game.redo();
    if (isRestart) show.stage.cut();
    return true;
  };
  function* frames(count: number, tick?: () => boolean): Generator<Show> {
    for (let left = count; left > 0 || show.hold; left--) {
      yield show;
      show.pass(FRAME_TIME, tick);
    }
  }
  show.begin();
  yield* frames(OPENING_FRAMES);
  while (history.position < end)
    if (scene.isRealTime) yield* frames(1, next);
    else {
      next();
      show.catchUp();
      yield* frames(turnFrames(game.board.height));
    }
  yield* frames(CLOSING_FRAMES);
}
