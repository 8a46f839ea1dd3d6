// Parses the text of a sprite reference: a name in `sprites`, a file, or a cell of a sheet.

import type { Size } from "../../formats/media/png.ts";
import type { SheetData, SpriteData } from "./pixel-schema.ts";

/** Includes unsupported types, so that a JPEG is reported as unsupported and not as a misspelt name. */
export const isPictureFile = (text: string): boolean =>
  /\.(?:png|jpe?g|gif|webp|bmp|svg|ase|aseprite|psd)$/i.test(text);

export function sizeOf(size: number | readonly number[]): Size {
  const [width, height = width] = [size].flat();
  return { width, height };
}

/** The whole cells that a sheet's picture has room for. */
export function gridOf({ size, margin = 0, spacing = 0 }: SheetData, picture: Size): { columns: number; rows: number } {
  const { width, height } = sizeOf(size);
  const count = (room: number, side: number) => Math.max(0, Math.floor((room - margin + spacing) / (side + spacing)));
  return { columns: count(picture.width, width), rows: count(picture.height, height) };
}

/** `town:12` is a cell by its number, and `town:3,1` by its column and row. */
export function cellNamed(text: string): { sheet: string; index: number; row?: number } | undefined {
  const [, sheet, index, row] = /^(.+):(\d+)(?:, ?(\d+))?$/s.exec(text) ?? [];
  return sheet ? { sheet, index: Number(index), row: row ? Number(row) : undefined } : undefined;
}

/** The column and row of a named cell, if the sheet has it. */
export function placeIn(grid: ReturnType<typeof gridOf>, index: number, row?: number): [number, number] | undefined {
  const [x, y] = row === undefined ? [index % grid.columns, Math.floor(index / grid.columns)] : [index, row];
  return x < grid.columns && y < grid.rows ? [x, y] : undefined;
}

/** Among frames, `town:4-7` stands for four cells, and `town:7-4` for the same backwards. */
export function framesOf(sprite: SpriteData): SpriteData[] {
  const [, sheet, first, last] = (typeof sprite === "string" && /^(.+):(\d{1,5})-(\d{1,5})$/s.exec(sprite)) || [];
  if (!sheet) return [sprite];
  const span = Number(last) - Number(first);
  return Array.from({ length: Math.abs(span) + 1 }, (_, step) => `${sheet}:${Number(first) + step * Math.sign(span)}`);
}
