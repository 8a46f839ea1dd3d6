import type { Point } from "../../base/direction.ts";
import type { Game } from "../../game/game.ts";
import type { BarData } from "../../scene/art/text-schema.ts";
import { propertyColumn } from "../../tree/nodes/property.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { type Arena, figureLook, MOST_FIGURES } from "../arena.ts";
import { isShown, type Sprite } from "../sprites.ts";
import { Bitmap, densityFor } from "./art/bitmap.ts";
import { BLACK, colourFor, darker, WHITE } from "./art/colours.ts";
import { ABOVE_LETTER, LETTER_HEIGHT, LINE_HEIGHT, lettering, outlined, textWidth } from "./art/font.ts";
import { hasArt, SpriteCache } from "./art/sprite-cache.ts";

interface Gauge {
  readonly label: string;
  readonly value: number;
  readonly max: number;
  /** How full it is, from 0 to 1. */
  readonly share: number;
  readonly color: string;
}

/** A node of a group that has `bars`, such as a fighter. */
export interface Figure {
  readonly id: number;
  readonly name: string;
  readonly portrait: Bitmap | undefined;
  readonly gauges: readonly Gauge[];
}

/** In cells: the room for a figure's name and bars in an arena. */
const CAPTION = { width: 1.8, height: 1 };

export function gaugeOf(tree: SceneTree, id: number, label: string, { color = "#62cf6b", ...bar }: BarData): Gauge {
  const read = (property: string): number => Number(propertyColumn(tree, id, property)?.plain(id) ?? 0);
  const [value, max] = [read(bar.value), read(bar.max)];
  return { label, value, max, color, share: Math.min(1, Math.max(0, value / max || 0)) };
}

export function figuresOf({ scene, tree }: Pick<Game, "scene" | "tree">): Figure[] {
  return Object.entries(scene.data.bars ?? {}).flatMap(([group, bars]) =>
    tree
      .getNodesInGroup(group)
      .filter(({ $entity: id }) => isShown(tree, id))
      .slice(0, MOST_FIGURES)
      .map(({ $entity: id, name }) => {
        const gauges = Object.entries(bars).map(([label, bar]) => gaugeOf(tree, id, label, bar));
        const appearance = figureLook(scene, tree, id);
        const portrait = hasArt(appearance)
          ? SpriteCache.of(scene).frames(tree, { id, glyph: "", appearance })[0]
          : undefined;
        return { id, name, portrait, gauges };
      }),
  );
}

/** Figures face the middle, and lie down when their first bar is empty. One without art shows its initial. */
export function spritesOfArena(game: Pick<Game, "scene" | "tree">, { places, width }: Arena): Sprite[] {
  return figuresOf(game).map(({ id, name, gauges }) => {
    const { x, y } = places.get(id) as Point;
    const look = figureLook(game.scene, game.tree, id);
    const isRight = 2 * x + 1 > width;
    const flip = gauges[0]?.value <= 0 ? (isRight ? "dxy" : "dy") : isRight ? "x" : "";
    return {
      id,
      x,
      y,
      layer: 0,
      glyph: [...name][0] ?? " ",
      lookName: "",
      appearance: flip ? { ...look, flip } : look,
    };
  });
}

function gaugeBitmap({ share, color }: Gauge, width: number, height: number): Bitmap {
  const full = colourFor(color);
  return new Bitmap(width, height, (x) => (x < share * width ? full : darker(full, 0.75)));
}

/** A bar for a node on the board. */
export function meterOf(gauge: Gauge, spriteCache: SpriteCache): Bitmap {
  const { tile } = spriteCache;
  const width = Math.max(1, tile - 2 * Math.ceil(tile / 16));
  const key = `meter ${gauge.color} ${Math.ceil(gauge.share * width)}`;
  return spriteCache.cached(key, () => gaugeBitmap(gauge, width, Math.ceil(tile / 8)));
}

/** A figure's name over its bars, with their numbers. */
export function captionOf({ name, gauges }: Figure, { tile, tileHeight }: SpriteCache, zoom: number): Bitmap {
  const barHeight = LETTER_HEIGHT + 4;
  const height = LINE_HEIGHT + 2 + gauges.length * (barHeight + 1);
  const density = densityFor(height, CAPTION.height * tileHeight, zoom);
  const width = Math.floor(CAPTION.width * tile * density);
  const plate = Object.assign(new Bitmap(width, height), { density });
  const write = (text: string, y: number): void => {
    const letters = [...text].slice(0, width);
    while (textWidth(letters.join("")) > width - 2) letters.pop();
    const line = outlined(lettering(letters.join(""), WHITE), BLACK);
    plate.paste(line, (width - line.width) >> 1, y);
  };
  write(name, -1);
  for (const [index, gauge] of gauges.entries()) {
    const top = LINE_HEIGHT + 1 + index * (barHeight + 1);
    plate.paste(gaugeBitmap(gauge, width, barHeight), 0, top);
    write(`${shownValue(gauge.value)}/${shownValue(gauge.max)}`, top + 1 - ABOVE_LETTER);
  }
  return plate;
}

/** A value for people to read: at most one decimal. */
export const shownValue = (value: unknown): string =>
  typeof value === "number" ? String(Math.round(value * 10) / 10) : String(value ?? "–");
