import type { Scene } from "../../scene/scene.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { cameraOf } from "../camera.ts";
import { Artist } from "./art/artist.ts";
import { Bitmap } from "./art/bitmap.ts";
import { CLEAR } from "./art/colours.ts";
import { type Region, regionOf, type Stage } from "./stage.ts";

/** In pixels, of a picture whose size the user has not chosen. */
const LONGEST_SIDE = 4096;
/** Cells around a view whose sprites may reach into it. */
const OVERHANG = 4;

/** The pixels of a cell: those of the art, or fewer where so many cells in a line would make too large a picture. */
export const fittingCell = (tile: number, cells: number): number =>
  Math.max(1, Math.min(tile, Math.floor(LONGEST_SIDE / cells)));

/** What a player sees of the board: all of it, unless the scene has a camera. */
export const shownRegion = ({ scene, tree }: Pick<Stage, "scene" | "tree">): Region =>
  cameraOf(scene, tree) ?? regionOf(tree);

/** Keeps a stage to what a player sees of it, and gives that region. */
export function aim(stage: Stage, time: number): Region {
  const region = shownRegion(stage);
  const [left, top] = [region.left, region.top].map((edge) => Math.max(0, edge - OVERHANG));
  if (stage.scene.data.camera)
    stage.lookAt({ left, top, right: region.right + OVERHANG, bottom: region.bottom + OVERHANG }, time);
  return region;
}

/** The pixels of a region whose cells are `cell` pixels wide. */
export function sizeOfRegion(
  { tile, tileHeight }: Artist,
  { left, top, right, bottom }: Region,
  cell: number,
): [number, number] {
  return [(right - left) * cell, Math.round(((bottom - top) * tileHeight * cell) / tile)];
}

/** A board, or a part of it, with cells that are `cell` pixels wide: at most as many as the art has. */
export function drawStage(stage: Stage, time = 0, cell = stage.artist.tile, region = regionOf(stage.tree)): Bitmap {
  const bitmap = new Bitmap(...sizeOfRegion(stage.artist, region, cell));
  bitmap.pixels.fill(stage.artist.background);
  return stamped(bitmap, stage, time, cell, region);
}

/** The pixels by which moved layers of scenery stick out: to the left, above, to the right and below. */
export function rimOf({ data: { scenery = [] } }: Scene): number[] {
  return [-1, 1].flatMap((sign) =>
    [0, 1].map((axis) => Math.max(0, ...scenery.map(({ offset }) => sign * (offset?.[axis] ?? 0)))),
  );
}

/** What a player sees of the board, alone: on a background that may be see-through, and with all of its scenery. */
export function drawBare(stage: Stage, time: number, cell: number): Bitmap {
  const { artist, scene } = stage;
  const region = aim(stage, time);
  const [left, top, right, bottom] = rimOf(scene).map((pixels) => Math.round((pixels * cell) / artist.tile));
  const [width, height] = sizeOfRegion(artist, region, cell);
  const bitmap = new Bitmap(left + width + right, top + height + bottom);
  bitmap.pixels.fill(artist.backdrop >>> 24 === 0 ? CLEAR : artist.backdrop);
  return stamped(bitmap, stage, time, cell, region, left, top);
}

function stamped(bitmap: Bitmap, stage: Stage, time: number, cell: number, region: Region, left = 0, top = 0): Bitmap {
  const { tile, tileHeight } = stage.artist;
  const factor = cell / tile;
  const [cornerX, cornerY] = [region.left * cell - left, Math.round(region.top * tileHeight * factor) - top];
  const fitted = new Map<Bitmap, Bitmap>();
  stage.draw(time, (stamp, x, y, opacity) => {
    if (factor < 1 && !fitted.has(stamp)) fitted.set(stamp, stamp.shrunk(factor));
    bitmap.paste(
      fitted.get(stamp) ?? stamp,
      Math.round(x * factor) - cornerX,
      Math.round(y * factor) - cornerY,
      opacity,
    );
  });
  return bitmap;
}

/** Rows of looks' names as a small picture on a clear ground. */
export function drawLooks(scene: Scene, tree: SceneTree, rows: readonly (readonly (string | null)[])[]): Bitmap {
  const artist = Artist.of(scene);
  const columns = Math.max(1, ...rows.map(({ length }) => length));
  const bitmap = new Bitmap(columns * artist.tile, Math.max(1, rows.length) * artist.tileHeight);
  for (const [y, row] of rows.entries())
    for (const [x, name] of row.entries()) {
      if (name === null) continue;
      const appearance = scene.looks.named(name);
      const [frame] = artist.frames(tree, { id: 0, glyph: appearance.glyph ?? name, appearance, isSolid: true });
      bitmap.paste(frame, artist.leftOf(frame, appearance, x), artist.topOf(frame, appearance, y));
    }
  return bitmap;
}
