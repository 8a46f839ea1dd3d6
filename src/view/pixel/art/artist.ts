import type { Direction } from "../../../base/direction.ts";
import { fillIn } from "../../../scene/art/looks.ts";
import type { SpriteData } from "../../../scene/art/pixel-schema.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { Appearance } from "../../../scene/schema.ts";
import type { SceneTree } from "../../../tree/tree.ts";
import { FLOOR_LOOK } from "../../sprites.ts";
import { Bitmap } from "./bitmap.ts";
import { BLACK, CLEAR, type Colour, colourFor, darker, lighter, parseColour, shadesOf } from "./colours.ts";
import { lettering } from "./font.ts";
import { plainFloor, plainSprite, type Shape, shapeOf } from "./plain.ts";
import { blockWall, type Neighbours, outlineWall } from "./walls.ts";

const DEFAULT_TILE = 16;
const DEFAULT_BACKGROUND = "#12141f";
/** What these glyphs stand for in most grid games: walls, the player and dots. */
const PLAIN_TINTS: Readonly<Record<string, string>> = { "#": "#5d6788", "@": "#f4f0e6", ".": "#ffd7af" };
const LONGEST_LABEL = 4;

/** A node, or with id 0 the floor, as it is to be drawn. */
export interface Subject {
  readonly id: number;
  readonly glyph: string;
  readonly appearance: Appearance;
  readonly facing?: Direction;
  readonly neighbours?: Neighbours;
}

export const hasArt = ({ sprite, frames, join }: Appearance): boolean => Boolean(sprite ?? frames ?? join);

/** Whether the same look may give another picture once a field has changed. */
export function followsFields({ sprite, frames = [], overlay, tint, label, colorBy }: Appearance): boolean {
  const hasField = (text: unknown): boolean => typeof text === "string" && text.includes("{");
  return colorBy !== undefined || [sprite, overlay, tint, label].some(hasField) || frames.some(hasField);
}

/** How a node joins its neighbours, if it does. */
export function joinOf(tree: SceneTree, { id, glyph, appearance }: Subject): Appearance["join"] {
  if (hasArt(appearance)) return appearance.join;
  return appearance.joined ? "outline" : shapeOf(tree, id, glyph) === "wall" ? "block" : undefined;
}

const tintOf = ({ tint, colorBy, color }: Appearance): string | undefined => tint ?? (colorBy ? `{${colorBy}}` : color);

/** Turns a scene's looks into bitmaps, and keeps them. */
export class Artist {
  private static readonly ofScene = new WeakMap<Scene, Artist>();
  /** The pixels of a cell, each way. */
  readonly tile: number;
  readonly background: Colour;
  private readonly drawn = new Map<string, readonly Bitmap[]>();
  private readonly numbers = new Map<unknown, number>();

  static of(scene: Scene): Artist {
    const artist = Artist.ofScene.get(scene) ?? new Artist(scene);
    Artist.ofScene.set(scene, artist);
    return artist;
  }

  private constructor(private readonly scene: Scene) {
    this.tile = scene.data.tileSize ?? DEFAULT_TILE;
    this.background = (colourFor(scene.data.background ?? DEFAULT_BACKGROUND) | BLACK) >>> 0;
  }

  floor(tree: SceneTree): Bitmap | undefined {
    const appearance = this.scene.looks.named(FLOOR_LOOK);
    if (appearance.hidden) return undefined;
    if (!hasArt(appearance)) return plainFloor(this.tile, this.background);
    return this.frames(tree, { id: 0, glyph: "", appearance })[0];
  }

  /** One bitmap for each frame of a node's look. Each is drawn centred on the cell. */
  frames(tree: SceneTree, subject: Subject): readonly Bitmap[] {
    const { id, glyph, appearance, facing, neighbours = 0 } = subject;
    const fill = (text: string): string =>
      text.includes("{") ? fillIn(text.replaceAll("{facing}", facing ?? "down"), tree, id) : text;
    const named = (sprite?: SpriteData): SpriteData | undefined => (typeof sprite === "string" ? fill(sprite) : sprite);
    const sprites = (appearance.frames ?? [appearance.sprite]).map(named);
    const overlay = named(appearance.overlay);
    const shape = shapeOf(tree, id, glyph);
    const tint = fill(tintOf(appearance) ?? PLAIN_TINTS[glyph] ?? glyph);
    const join = joinOf(tree, subject);
    const showsGlyph = !hasArt(appearance) && !join && shape !== "dot";
    const label = appearance.label === undefined ? (showsGlyph ? glyph : "") : fill(appearance.label);
    const turn = appearance.facing && facing;
    const parts = [...sprites, overlay, shape, tint, label, join, appearance.facing, turn];
    const key = `${parts.map((part) => this.numberOf(part))} ${neighbours}`;
    let frames = this.drawn.get(key);
    if (!frames) {
      const colour = colourFor(tint);
      frames = sprites.map((sprite) => {
        let bitmap = this.body(sprite, join ? "wall" : shape, colour);
        if (join)
          bitmap = join === "block" ? blockWall(bitmap, neighbours) : outlineWall(this.tile, colour, neighbours);
        bitmap = turned(bitmap, appearance.facing, facing);
        const top = this.paint(overlay, colour);
        if (top) bitmap = bitmap.under(top);
        return label ? this.labelled(bitmap, label, colour) : bitmap;
      });
      this.drawn.set(key, frames);
    }
    return frames;
  }

  /** Rows are told apart by identity, which is quicker than by content. */
  private numberOf(part: unknown): number {
    if (!this.numbers.has(part)) this.numbers.set(part, this.numbers.size);
    return this.numbers.get(part) as number;
  }

  private body(sprite: SpriteData | undefined, shape: Shape, tint: Colour): Bitmap {
    return this.paint(sprite, tint) ?? plainSprite(shape, this.tile, tint);
  }

  private paint(sprite: SpriteData | undefined, tint: Colour): Bitmap | undefined {
    const { sprites = {}, palette = {} } = this.scene.data;
    const rows = typeof sprite === "string" ? Object.hasOwn(sprites, sprite) && sprites[sprite] : sprite;
    if (!rows) return undefined;
    const shades = shadesOf(tint);
    const width = Math.max(1, ...rows.map((row) => row.length));
    const bitmap = new Bitmap(width, rows.length, (x, y) => {
      const character = rows[y][x];
      return parseColour(palette[character]) ?? shades[character] ?? CLEAR;
    });
    return bitmap.scaled(Math.max(1, this.tile / Math.max(width, rows.length)));
  }

  /** Dark letters on a light sprite, and light ones on a dark one. */
  private labelled(bitmap: Bitmap, label: string, tint: Colour): Bitmap {
    const middle = bitmap.at(bitmap.width >> 1, bitmap.height >> 1);
    const isLight = middle >>> 24 > 0x80 && (middle & 0xff) + 2 * ((middle >>> 8) & 0xff) > 300;
    const letters = lettering(label.slice(0, LONGEST_LABEL), isLight ? darker(tint, 0.8) : lighter(tint, 0.35));
    return bitmap.under(letters.scaled(Math.max(1, Math.floor(this.tile / DEFAULT_TILE))));
  }
}

/** Sprites are drawn facing right. */
function turned(bitmap: Bitmap, how: Appearance["facing"], way: Direction | undefined): Bitmap {
  if (way === "left" && (how === "rotate" || how === "mirror")) return bitmap.mirrored();
  if (how === "rotate" && way === "down") return bitmap.transposed();
  return how === "rotate" && way === "up" ? bitmap.mirrored().transposed() : bitmap;
}
