import type { Scene } from "../../scene/scene.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { shownRegion } from "../camera.ts";
import { Bitmap } from "./art/bitmap.ts";
import { CLEAR } from "./art/colours.ts";
import { SpriteCache } from "./art/sprite-cache.ts";
import type { Region, Stage } from "./stage.ts";
import { halfBoxOf, type Transform } from "./stamp.ts";

/** In pixels, of a picture whose size the user has not chosen. */
const LONGEST_SIDE = 4096;
/** Cells around a view whose sprites may reach into it. */
const OVERHANG = 4;

/** The pixels of a cell: those of the art, or fewer where so many cells in a line would make too large a picture. */
export const fittingCell = (tile: number, cells: number): number =>
  Math.max(1, Math.min(tile, Math.floor(LONGEST_SIDE / cells)));

/** Limits a stage to the region that a player sees, and returns that region. */
export function aim(stage: Stage): Region {
  const region = shownRegion(stage);
  const [left, top] = [region.left, region.top].map((edge) => Math.max(0, edge - OVERHANG));
  if (stage.scene.data.camera)
    stage.lookAt({ left, top, right: region.right + OVERHANG, bottom: region.bottom + OVERHANG });
  else stage.lookAt(region);
  return region;
}

/** The pixels of a region whose cells are `cell` pixels wide. */
export function sizeOfRegion(
  { tile, tileHeight }: SpriteCache,
  { left, top, right, bottom }: Region,
  cell: number,
): [number, number] {
  return [(right - left) * cell, Math.round(((bottom - top) * tileHeight * cell) / tile)];
}

/** A board, or a part of it, with cells that are `cell` pixels wide: fewer than the art has, or a multiple. */
export function drawStage(stage: Stage, cell = stage.spriteCache.tile, region = aim(stage)): Bitmap {
  const bitmap = new Bitmap(...sizeOfRegion(stage.spriteCache, region, cell));
  bitmap.pixels.fill(stage.spriteCache.background);
  return stamped(bitmap, stage, cell, region);
}

/** The pixels by which moved layers of scenery stick out: to the left, above, to the right and below. */
export function rimOf({ data: { scenery = [] } }: Scene): number[] {
  return [-1, 1].flatMap((sign) =>
    [0, 1].map((axis) => Math.max(0, ...scenery.map(({ offset }) => sign * (offset?.[axis] ?? 0)))),
  );
}

/** What a player sees of the board, alone: on a background that may be see-through, and with all of its scenery. */
export function drawBare(stage: Stage, cell: number): Bitmap {
  const { spriteCache, scene } = stage;
  const region = aim(stage);
  const [left, top, right, bottom] = rimOf(scene).map((pixels) => Math.round((pixels * cell) / spriteCache.tile));
  const [width, height] = sizeOfRegion(spriteCache, region, cell);
  const bitmap = new Bitmap(left + width + right, top + height + bottom);
  bitmap.pixels.fill(spriteCache.backdrop >>> 24 === 0 ? CLEAR : spriteCache.backdrop);
  return stamped(bitmap, stage, cell, region, left, top);
}

/** By bitmap: its copy at the size at which it was last drawn. */
const resized = new WeakMap<Bitmap, { factor: number; copy: Bitmap }>();

function resizedBy(bitmap: Bitmap, factor: number): Bitmap {
  if (factor === 1) return bitmap;
  const known = resized.get(bitmap);
  const copy = known?.factor === factor ? known.copy : factor < 1 ? bitmap.shrunk(factor) : bitmap.scaled(factor);
  resized.set(bitmap, { factor, copy });
  return copy;
}

/** A bitmap scaled and turned, in the middle of a new one. */
function transformed(bitmap: Bitmap, transform: Transform, most: number): Bitmap {
  const { scaleX, scaleY, rotation } = transform;
  const [width, height] = halfBoxOf(bitmap.width, bitmap.height, transform).map((half) =>
    Math.min(most, Math.round(2 * half)),
  );
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return new Bitmap(width, height, (column, row) => {
    const x = column + 0.5 - width / 2;
    const y = row + 0.5 - height / 2;
    return bitmap.at(
      Math.floor((x * cos + y * sin) / scaleX + bitmap.width / 2),
      Math.floor((y * cos - x * sin) / scaleY + bitmap.height / 2),
    );
  });
}

function stamped(bitmap: Bitmap, stage: Stage, cell: number, region: Region, left = 0, top = 0): Bitmap {
  const { tile, tileHeight } = stage.spriteCache;
  const zoom = cell / tile;
  const [cornerX, cornerY] = [region.left * cell - left, Math.round(region.top * tileHeight * zoom) - top];
  // Sprites keep to the art's pixels, as they would in an enlarged picture.
  const placed = (at: number): number => (zoom > 1 ? Math.round(at) * zoom : Math.round(at * zoom));
  stage.zoomTo(zoom);
  stage.draw((stamp, x, y, opacity, transform) => {
    const plain = resizedBy(stamp, zoom / stamp.density);
    const drawn = transform ? transformed(plain, transform, 2 * Math.max(bitmap.width, bitmap.height)) : plain;
    const [across, down] = transform ? [Math.round(x * zoom), Math.round(y * zoom)] : [placed(x), placed(y)];
    bitmap.paste(
      drawn,
      across - cornerX + ((plain.width - drawn.width) >> 1),
      down - cornerY + ((plain.height - drawn.height) >> 1),
      opacity,
    );
  });
  return bitmap;
}

/** Rows of looks' names as a small picture on a clear ground. */
export function drawLooks(scene: Scene, tree: SceneTree, rows: readonly (readonly (string | null)[])[]): Bitmap {
  const spriteCache = SpriteCache.of(scene);
  const columns = Math.max(1, ...rows.map(({ length }) => length));
  const bitmap = new Bitmap(columns * spriteCache.tile, Math.max(1, rows.length) * spriteCache.tileHeight);
  for (const [y, row] of rows.entries())
    for (const [x, name] of row.entries()) {
      if (name === null) continue;
      const appearance = scene.looks.named(name);
      const [frame] = spriteCache.frames(tree, { id: 0, glyph: appearance.glyph ?? name, appearance, isSolid: true });
      bitmap.paste(frame, spriteCache.leftOf(frame, appearance, x), spriteCache.topOf(frame, appearance, y));
    }
  return bitmap;
}
