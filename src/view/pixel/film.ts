import type { Game } from "../../game/game.ts";
import { RESTART } from "../../game/history.ts";
import { Show } from "../timeline/show.ts";
import type { Bitmap } from "./art/bitmap.ts";
import type { Subject } from "./picture.ts";

/** In milliseconds. A GIF counts in hundredths of a second. */
export const FRAME_TIME = 40;
/** The fewest frames of a turn. */
const TURN_FRAMES = { board: 4, log: 25 };
const OPENING_FRAMES = 12;
const CLOSING_FRAMES = 40;
/** Rules may repeat a turn for ever. */
const ENDLESS_FRAMES = 125;

/** The fewest frames that `film` gives: beats, walks and holds add to them. */
export function filmLength({ scene, board, history }: Game): number {
  const perEntry = scene.isRealTime ? (scene.delta * 1000) / FRAME_TIME : turnFrames(board.height);
  return Math.ceil(history.position * perEntry) + OPENING_FRAMES + CLOSING_FRAMES;
}

const turnFrames = (height: number): number => (height > 0 ? TURN_FRAMES.board : TURN_FRAMES.log);

/** Plays a copy of a game again from its start. It yields the same show for each frame, to be drawn at once. */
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
    if (isRestart && !show.isBusy) show.cut();
    return true;
  };
  function* frames(count: number, tick?: () => boolean): Generator<Show> {
    for (let left = count; left > 0 || show.isBusy; left--) {
      yield show;
      show.pass(FRAME_TIME, tick);
    }
  }
  show.cut(true);
  yield* frames(OPENING_FRAMES);
  while (history.position < end)
    if (scene.isRealTime) yield* frames(1, next);
    else {
      show.hurry();
      next();
      // A tick that restarts the game is followed by the restart at once.
      if (game.tree.restartTick !== 0 && history.codes[history.position] === RESTART) next();
      yield* frames(show.isEndless ? ENDLESS_FRAMES : turnFrames(game.board.height));
    }
  yield* frames(CLOSING_FRAMES);
}

/** The frames of a game's film, all drawn by one picture. */
export function* drawFilm(
  game: Game,
  pictureOf: (subject: Subject) => { draw(scale: number): Bitmap },
  scale = 1,
): Generator<Bitmap> {
  let draw: (() => Bitmap) | undefined;
  for (const show of film(game)) {
    if (!draw) {
      const picture = pictureOf({ game: show.game, show });
      draw = () => picture.draw(scale);
    }
    yield show.drawn(draw);
  }
}
