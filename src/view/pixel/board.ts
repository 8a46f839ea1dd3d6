import { Bitmap } from "./art/bitmap.ts";
import { channelsOf } from "./art/colours.ts";
import { type Region, regionOf, type Stage } from "./stage.ts";

/** In pixels, of a picture whose size the user has not chosen. */
const LONGEST_SIDE = 4096;

/** The pixels of a cell: those of the art, or fewer where so many cells in a line would make too large a picture. */
export const fittingCell = (tile: number, cells: number): number =>
  Math.max(1, Math.min(tile, Math.floor(LONGEST_SIDE / cells)));

/** A board, or a part of it, with `cell` pixels for each cell: at most as many as the art has. */
export function drawStage(
  stage: Stage,
  time = 0,
  cell = stage.artist.tile,
  { left, top, right, bottom }: Region = regionOf(stage.tree),
): Bitmap {
  const { tile, background } = stage.artist;
  const factor = cell / tile;
  const bitmap = new Bitmap((right - left) * cell, (bottom - top) * cell);
  bitmap.pixels.fill(background);
  const fitted = new Map<Bitmap, Bitmap>();
  stage.draw(time, (stamp, x, y) => {
    if (!fitted.has(stamp)) fitted.set(stamp, factor < 1 ? shrunk(stamp, factor) : stamp);
    bitmap.paste(
      fitted.get(stamp) as Bitmap,
      Math.round(x * factor) - left * cell,
      Math.round(y * factor) - top * cell,
    );
  });
  return bitmap;
}

/** Each pixel is the mean of those that it stands for, so that a dot or a thin line grows faint but stays. */
function shrunk(source: Bitmap, factor: number): Bitmap {
  const edge = (at: number): number => Math.round(at / factor);
  return new Bitmap(Math.ceil(source.width * factor), Math.ceil(source.height * factor), (column, row) => {
    const sums = [0, 0, 0];
    let [opacity, count] = [0, 0];
    for (let y = edge(row); y < edge(row + 1); y++)
      for (let x = edge(column); x < edge(column + 1); x++, count++) {
        const colour = source.at(x, y);
        opacity += colour >>> 24;
        for (const [index, value] of channelsOf(colour).entries()) sums[index] += value * (colour >>> 24);
      }
    const [red, green, blue] = sums.map((sum) => sum / opacity);
    return (red | (green << 8) | (blue << 16) | ((opacity / count) << 24)) >>> 0;
  });
}
