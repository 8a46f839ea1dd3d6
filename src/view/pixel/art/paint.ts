import type { SpriteData } from "../../../scene/art/pixel-schema.ts";
import { cellNamed, gridOf, placeIn, sizeOf } from "../../../scene/art/sprite-names.ts";
import type { Scene } from "../../../scene/scene.ts";
import { Bitmap } from "./bitmap.ts";
import { changed } from "./changes.ts";
import { BLACK, CLEAR, type Colour, parseColour, shadesOf } from "./colours.ts";
import { decodePng } from "./png.ts";

const own = <T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined =>
  table && Object.hasOwn(table, key) ? table[key] : undefined;

/** A sprite at its own size. Nothing for a name that stands for none, or a file that the scene was opened without. */
export function paintSprite(scene: Scene, sprite: SpriteData | undefined, tint: Colour): Bitmap | undefined {
  if (typeof sprite === "string") {
    const named = own(scene.data.sprites, sprite);
    if (named) return paintSprite(scene, named, tint);
    return fileOf(scene, sprite) ?? cellOf(scene, sprite);
  }
  if (!Array.isArray(sprite)) {
    const bitmap = sprite && paintSprite(scene, sprite.sprite, tint);
    return bitmap && changed(bitmap, sprite);
  }
  const { palette = {} } = scene.data;
  const shades = shadesOf(tint);
  return new Bitmap(Math.max(1, ...sprite.map((row) => row.length)), sprite.length, (x, y) => {
    const character = sprite[y][x];
    return parseColour(palette[character]) ?? shades[character] ?? CLEAR;
  });
}

function fileOf({ assets }: Scene, file: string): Bitmap | undefined {
  const bytes = assets.get(file);
  return bytes && decodePng(bytes, file);
}

export function sheetOf(scene: Scene, name: string) {
  const sheet = own(scene.data.sheets, name);
  const picture = sheet && fileOf(scene, sheet.file);
  return picture && { ...sheet, ...gridOf(sheet, picture), picture };
}

function cellOf(scene: Scene, name: string): Bitmap | undefined {
  const cell = cellNamed(name);
  const sheet = cell && sheetOf(scene, cell.sheet);
  const place = sheet && placeIn(sheet, cell.index, cell.row);
  if (!place) return undefined;
  const { picture, margin = 0, spacing = 0 } = sheet;
  const { width, height } = sizeOf(sheet.size);
  const [left, top] = [margin + place[0] * (width + spacing), margin + place[1] * (height + spacing)];
  const keyed = sheet.transparent === undefined ? CLEAR : ((parseColour(sheet.transparent) as Colour) | BLACK) >>> 0;
  return new Bitmap(width, height, (x, y) => {
    const colour = picture.at(left + x, top + y);
    return colour === keyed ? CLEAR : colour;
  });
}
