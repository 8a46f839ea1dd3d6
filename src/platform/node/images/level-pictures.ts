import { Game } from "../../../game/game.ts";
import { drawStage, fittingCell } from "../../../view/pixel/board.ts";
import { drawFilm, FRAME_TIME } from "../../../view/pixel/film.ts";
import { Picture } from "../../../view/pixel/picture.ts";
import { regionOf, Stage } from "../../../view/pixel/stage.ts";
import { encodeGif, encodePng } from "./encode.ts";

/** A level's pictures for a report. */
export interface LevelPictures {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  /** A PNG of the whole board at the start, unless the game has no board. */
  readonly start?: Uint8Array;
  /** A GIF of the solution. */
  readonly replay?: Uint8Array;
}

/** The moves times the cells of the longest replay that is drawn. */
const LARGEST_REPLAY = 60_000;

export function picturesOf({ scene, start }: Game, solution: readonly string[]): LevelPictures {
  const game = new Game(scene, start);
  const { width, height } = game.board;
  const stage = new Stage(scene, game.tree);
  const cell = fittingCell(stage.spriteCache.tile, Math.max(1, width, height));
  const still = {
    width,
    height,
    start: height > 0 ? encodePng(drawStage(stage, cell, regionOf(game.tree))) : undefined,
  };
  if (solution.length === 0 || solution.length * width * height > LARGEST_REPLAY) return still;
  for (const move of solution) game.step(move);
  const frames = drawFilm(game, (subject) => new Picture(subject, game, cell));
  return { ...still, replay: encodeGif(frames, FRAME_TIME) };
}
