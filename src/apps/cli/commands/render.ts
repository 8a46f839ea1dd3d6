import { extname } from "node:path";
import type { Command } from "commander";
import { GridotError, placed } from "../../../base/errors.ts";
import { grouped, printable } from "../../../base/wording.ts";
import { storedMoves } from "../../../check/level/solution.ts";
import type { Game } from "../../../game/game.ts";
import type { LoadOptions } from "../../../game/load-options.ts";
import { openGame } from "../../../game/open.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { encodeGif, encodePng } from "../../../platform/node/images/encode.ts";
import { writeWhole } from "../../../platform/node/write.ts";
import { namesFiles } from "../../../scene/art/files.ts";
import { Mistakes } from "../../../scene/mistakes.ts";
import { shownRegion } from "../../../view/camera.ts";
import { Bitmap } from "../../../view/pixel/art/bitmap.ts";
import { SpriteCache } from "../../../view/pixel/art/sprite-cache.ts";
import { fittingCell } from "../../../view/pixel/board.ts";
import { drawFilm, FRAME_TIME, filmLength } from "../../../view/pixel/film.ts";
import { BarePicture, Picture, type Subject } from "../../../view/pixel/picture.ts";
import { inputLines, inputName } from "../input-lines.ts";
import { GAME_HELP, wholeNumber, withGameOptions } from "../options.ts";
import { outFile } from "../out-file.ts";

interface Flags extends LoadOptions {
  moves?: string;
  input?: string;
  ticks?: number;
  out?: string;
  scale?: number;
  bare?: boolean;
}

/** Pixels in a picture, and in all frames of a GIF together. */
const MOST_PIXELS = { picture: 50_000_000, film: 4_000_000_000 };
/** Without --scale, a picture is enlarged as far as fits a square of this side. */
const COMFORTABLE_SIDE = 800;

export function define(command: Command): void {
  withGameOptions(command)
    .argument("<GAME>", GAME_HELP)
    .option("-o, --out <FILE>", "a .png shows the last position, a .gif the whole game; the default is GAME.png")
    .option("--moves <TEXT>", "play these moves first, as in run")
    .option("--input <FILE>", "play these lines first, as in run; - is stdin")
    .option("--ticks <N>", "after the input, run on until tick N or the game's end", wholeNumber())
    .option("--scale <N>", "pixels of the picture for each pixel of the art", wholeNumber(1))
    .option("--bare", "draw the board alone, with no margin, status or target")
    .action(render);
}

async function render(name: string, flags: Flags): Promise<void> {
  const file = outFile(name, flags.out, ".png");
  const extension = extname(file).toLowerCase();
  if (extension !== ".png" && extension !== ".gif")
    throw new GridotError("the name must end in .png for a picture, or in .gif for a replay", { file });
  const { game, notice } = openGame(nodeHost, name, flags);
  if (notice) process.stderr.write(`${printable(name)}: ${notice}\n`);
  if (game.scene.assets.size === 0 && namesFiles(game.scene.data))
    process.stderr.write(`${printable(name)}: a save holds no pictures; name its game with --scene to draw them\n`);
  await play(game, flags);
  try {
    writeWhole(file, extension === ".gif" ? replayOf(game, flags) : pictureOf(game, flags));
  } catch (error) {
    throw placed(error, { file: name });
  }
  process.stdout.write(`${printable(file)}\n`);
}

async function play(game: Game, { moves = "", input, ticks = 0 }: Flags): Promise<void> {
  try {
    game.play(moves);
  } catch (error) {
    throw placed(error, { file: "--moves" });
  }
  let line = 0;
  if (input !== undefined)
    for await (const batch of inputLines(input, false))
      for (const text of batch) game.runLine(text, { file: inputName(input), line: ++line });
  game.pass(ticks - game.tick);
}

/** Without --scale, a large board gets smaller cells. */
function frameFor(subject: Subject, game: Game, { scale, bare }: Flags): Picture | BarePicture {
  const { tile, tileHeight } = SpriteCache.of(game.scene);
  const { left, top, right, bottom } = shownRegion(game);
  const cells = Math.max((right - left) * (game.scene.target && !bare ? 2 : 1), ((bottom - top) * tileHeight) / tile);
  const cell = scale === undefined ? fittingCell(tile, cells) : tile;
  if (bare && game.board.height === 0) throw new GridotError("this game has no board to draw; leave out --bare");
  return bare ? new BarePicture(subject, cell) : new Picture(subject, game, cell);
}

/** The scale to draw at. It refuses, before anything is drawn, what would be too large. */
function scaleFor(game: Game, flags: Flags, frames: number): number {
  const { width, height } = frameFor({ game }, game, flags);
  const scale = flags.scale ?? Math.max(1, Math.floor(COMFORTABLE_SIDE / Math.max(width, height)));
  const pixels = width * height * scale ** 2;
  if (pixels > MOST_PIXELS.picture)
    throw new GridotError(
      `past the limit of ${grouped(MOST_PIXELS.picture)} pixels in a picture; lower --scale, or leave it out`,
    );
  assertFilmFits(pixels * frames);
  return scale;
}

function assertFilmFits(pixels: number): void {
  if (pixels > MOST_PIXELS.film)
    throw new GridotError(
      `past the limit of ${grouped(MOST_PIXELS.film)} pixels in a GIF; lower --scale, or replay less`,
    );
}

function pictureOf(game: Game, flags: Flags): Uint8Array {
  const scale = scaleFor(game, flags, 1);
  return encodePng(frameFor({ game }, game, flags).draw(scale));
}

function replayOf(game: Game, flags: Flags): Uint8Array {
  if (game.history.position === 0) {
    const mistakes = new Mistakes(game.scene.locate);
    for (const line of storedMoves(game.scene, "solution", mistakes.report)) game.step(line);
    mistakes.throwIfAny();
  }
  if (game.history.position === 0)
    throw new GridotError('there is nothing to replay; give a save, --moves, --input or --ticks, or add a "solution"');
  const scale = scaleFor(game, flags, filmLength(game));
  const { background } = SpriteCache.of(game.scene);
  function* frames(): Generator<Bitmap> {
    let count = 0;
    for (const bitmap of drawFilm(game, (subject) => frameFor(subject, game, flags), scale)) {
      // Beats make a film longer than could be known beforehand.
      assertFilmFits(bitmap.pixels.length * ++count);
      // A GIF's clear pixels mean "as before".
      yield flags.bare ? new Bitmap(bitmap.width, bitmap.height, () => background).paste(bitmap, 0, 0) : bitmap;
    }
  }
  return encodeGif(frames(), FRAME_TIME);
}
