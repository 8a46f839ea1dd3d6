import type { Placed } from "../solver/stones/puzzle.ts";
import { CRACKED, FLOOR, WALL } from "./room.ts";
import type { Sketch } from "./sketch.ts";

function rowsOf(glyphs: readonly string[], width: number): string[] {
  return Array.from({ length: glyphs.length / width }, (_, y) => glyphs.slice(y * width, (y + 1) * width).join(""));
}

export function drawStones({ room, hero, stones, target }: Sketch): { map: string[]; target: string[] } {
  const draw = (tiles: string[], things: Placed[]): string[] => {
    for (const { cell, kind } of things) tiles[cell] = kind;
    return rowsOf(tiles, room.order.width);
  };
  const broken = room.tiles.map((tile) => (tile === CRACKED ? FLOOR : tile));
  return { map: draw([...room.tiles], [...stones, { cell: hero, kind: "*" }]), target: draw(broken, target) };
}

export function drawSokoban({ room, hero, stones, target }: Sketch): { map: string[] } {
  const glyphs = room.tiles.map((tile): string => (tile === WALL ? "#" : " "));
  for (const { cell } of target) glyphs[cell] = ".";
  for (const { cell } of stones) glyphs[cell] = glyphs[cell] === "." ? "*" : "$";
  glyphs[hero] = glyphs[hero] === "." ? "+" : "@";
  return { map: rowsOf(glyphs, room.order.width) };
}

/** The same text for levels that differ only by a turn, a reflection, or where the hero starts. */
export function likeness(map: readonly string[], target: readonly string[] = []): string {
  const plain: Partial<Record<string, string>> = target.length > 0 ? { "*": FLOOR } : { "@": " ", "+": "." };
  const cells = map.map((row, y) => [...row].map((glyph, x) => (plain[glyph] ?? glyph) + (target[y]?.[x] ?? "")));
  const transposed = cells[0].map((_, x) => cells.map((row) => row[x]));
  return [cells, transposed]
    .flatMap((rows) => [rows, rows.toReversed()])
    .flatMap((rows) => [rows, rows.map((row) => row.toReversed())])
    .map((rows) => rows.map((row) => row.join("")).join("\n"))
    .sort()[0];
}
