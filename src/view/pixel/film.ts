import type { Game } from "../../game/game.ts";
import { RESTART } from "../../game/history.ts";
import { repeatsOf } from "../../rules/rewrite/repeats.ts";
import { Show } from "./show.ts";

/** In milliseconds. A GIF counts in hundredths of a second. */
export const FRAME_TIME = 40;
const TURN_FRAMES = { board: 4, log: 25 };
const OPENING_FRAMES = 12;
const CLOSING_FRAMES = 40;
/** In milliseconds. Rules may repeat a turn for ever. */
const LONGEST_REPEATS = 5000;

/** About how many frames `film` gives, without the scene's holds and repeated turns. */
export function filmLength({ scene, board, history }: Game): number {
  const perEntry = scene.isRealTime ? (scene.delta * 1000) / FRAME_TIME : turnFrames(board.height);
  return Math.ceil(history.position * perEntry) + OPENING_FRAMES + CLOSING_FRAMES;
}

const turnFrames = (height: number): number => (height > 0 ? TURN_FRAMES.board : TURN_FRAMES.log);

/** Draws one frame of a film. It must be called before the next frame is asked for. */
export type Frame = <T>(draw: (show: Show) => T) => T;

/** Plays a copy of a game again from its start, frame by frame. All frames are of the same show. */
export function* film(original: Game): Generator<Frame> {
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
  function* frames(count: number, tick?: () => boolean): Generator<Frame> {
    for (let left = count; left > 0 || show.hold; left--) {
      yield (draw) => draw(show);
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
      yield* repeatedPasses(show);
      yield* frames(turnFrames(game.board.height));
    }
  yield* frames(CLOSING_FRAMES);
}

/** The passes of a turn whose rules said `again`, each for its time. */
function* repeatedPasses(show: Show): Generator<Frame> {
  const repeats = repeatsOf(show.game.tree);
  for (let time = 0; repeats && time < Math.min(1000 * repeats.seconds, LONGEST_REPEATS); time += FRAME_TIME) {
    yield (draw) => repeats.show(time / 1000, () => draw(show));
    show.pass(FRAME_TIME);
  }
}
