import type { Direction } from "../../../base/direction.ts";
import { fillIn } from "../../../scene/art/looks.ts";
import type { SpriteData } from "../../../scene/art/pixel-schema.ts";
import { framesOf, sizeOf } from "../../../scene/art/sprite-names.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { Appearance } from "../../../scene/schema.ts";
import type { SceneTree } from "../../../tree/tree.ts";
import { FLOOR_LOOK } from "../../sprites.ts";
import { Bitmap } from "./bitmap.ts";
import { BLACK, type Colour, colourFor, darker, lighter, WHITE } from "./colours.ts";
import { labelIn } from "./font.ts";
import { paintSprite, sheetOf } from "./paint.ts";
import { plainFloor, plainSprite, type Shape, shapeOf } from "./plain.ts";
import { blockWall, type Neighbours, outlineWall } from "./walls.ts";

const DEFAULT_TILE = 16;
const DEFAULT_FPS = 8;
const DEFAULT_BACKGROUND = "#12141f";
/** What these glyphs stand for in most grid games: walls, the player and dots. */
const PLAIN_TINTS: Readonly<Record<string, string>> = { "#": "#5d6788", "@": "#f4f0e6", ".": "#ffd7af" };

/** A node, or with id 0 a tile or the floor, as it is to be drawn. */
export interface Subject {
  readonly id: number;
  readonly glyph: string;
  readonly appearance: Appearance;
  readonly isSolid?: boolean;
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
export function joinOf(tree: SceneTree, subject: Subject): Appearance["join"] {
  const { appearance } = subject;
  if (hasArt(appearance)) return appearance.join;
  return appearance.joined ? "outline" : shapeOf(tree, subject) === "wall" ? "block" : undefined;
}

/** Which of `count` frames is due at a time in milliseconds. */
export function frameAt({ fps = DEFAULT_FPS, durations }: Appearance, count: number, time: number): number {
  if (count === 1 || !durations) return Math.floor((time * fps) / 1000) % count;
  const lengthOf = (frame: number): number => 1000 * durations[Math.min(frame, durations.length - 1)];
  let [frame, total] = [0, 0];
  for (let each = 0; each < count; each++) total += lengthOf(each);
  for (let left = time % total; left >= lengthOf(frame) && frame < count - 1; frame++) left -= lengthOf(frame);
  return frame;
}

const tintOf = ({ tint, colorBy, color }: Appearance): string | undefined => tint ?? (colorBy ? `{${colorBy}}` : color);

/** Turns a scene's looks into bitmaps, and keeps them. */
export class Artist {
  private static readonly ofScene = new WeakMap<Scene, Artist>();
  /** A cell's width in pixels. */
  readonly tile: number;
  readonly tileHeight: number;
  readonly background: Colour;
  /** The background as the scene has it, which may be see-through. Only a bare picture can show that. */
  readonly backdrop: Colour;
  private readonly drawn = new Map<string, readonly Bitmap[]>();
  private readonly numbers = new Map<unknown, number>();

  static of(scene: Scene): Artist {
    const artist = Artist.ofScene.get(scene) ?? new Artist(scene);
    Artist.ofScene.set(scene, artist);
    return artist;
  }

  private constructor(private readonly scene: Scene) {
    const { tileSize, sheets = {}, background = DEFAULT_BACKGROUND } = scene.data;
    const { width, height } = sizeOf(tileSize ?? Object.values(sheets)[0]?.size ?? DEFAULT_TILE);
    [this.tile, this.tileHeight] = [width, height];
    this.backdrop = colourFor(background);
    this.background = (this.backdrop | BLACK) >>> 0;
  }

  /** Where a frame's left edge lies, in pixels, in a column that need not be whole. */
  leftOf({ width }: Bitmap, { offset }: Appearance, x: number): number {
    return x * this.tile + (offset ? offset[0] : (this.tile - width) >> 1);
  }

  topOf({ height }: Bitmap, { offset }: Appearance, y: number): number {
    const spare = this.tileHeight - height;
    return y * this.tileHeight + (offset ? spare + offset[1] : spare >> 1);
  }

  /** A sprite at its own size. */
  picture(sprite: SpriteData): Bitmap | undefined {
    return paintSprite(this.scene, sprite, WHITE);
  }

  sheet(name: string): { columns: number; rows: number } | undefined {
    return sheetOf(this.scene, name);
  }

  floor(tree: SceneTree): Bitmap | undefined {
    const appearance = this.scene.looks.named(FLOOR_LOOK);
    if (appearance.hidden) return undefined;
    if (!hasArt(appearance)) return plainFloor(this.tile, this.tileHeight, this.background);
    return this.frames(tree, { id: 0, glyph: "", appearance })[0];
  }

  /** One bitmap for each frame of a node's look. */
  frames(tree: SceneTree, subject: Subject): readonly Bitmap[] {
    const { id, glyph, appearance, facing, neighbours = 0 } = subject;
    const fill = (text: string): string =>
      text.includes("{") ? fillIn(text.replaceAll("{facing}", facing ?? "down"), tree, id) : text;
    const named = (sprite?: SpriteData): SpriteData | undefined => (typeof sprite === "string" ? fill(sprite) : sprite);
    const sprites = (appearance.frames?.flatMap(framesOf) ?? [appearance.sprite]).map(named);
    const overlay = named(appearance.overlay);
    const shape = shapeOf(tree, subject);
    const tint = fill(tintOf(appearance) ?? PLAIN_TINTS[glyph] ?? glyph);
    const join = joinOf(tree, subject);
    const showsGlyph = !hasArt(appearance) && !join && shape !== "dot" && glyph !== " ";
    const label = appearance.label === undefined ? (showsGlyph ? glyph : "") : fill(appearance.label);
    const { flip, offset } = appearance;
    const turn = turnOf(appearance.facing, facing);
    const parts = [...sprites, overlay, shape, tint, label, join, flip, turn, !offset];
    const key = `${parts.map((part) => this.numberOf(part))} ${neighbours}`;
    let frames = this.drawn.get(key);
    if (!frames) {
      const colour = colourFor(tint);
      const paint = (sprite?: SpriteData): Bitmap | undefined => {
        const bitmap = paintSprite(this.scene, sprite, colour)?.flipped(flip);
        return bitmap && !offset ? this.fitted(bitmap) : bitmap;
      };
      const top = paint(overlay);
      frames = sprites.map((sprite) => {
        let bitmap = paint(sprite) ?? this.plain(join ? "wall" : shape, colour);
        if (join)
          bitmap =
            join === "block"
              ? blockWall(bitmap, neighbours)
              : outlineWall(this.tile, this.tileHeight, colour, neighbours);
        bitmap = bitmap.flipped(turn);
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

  private plain(shape: Shape, tint: Colour): Bitmap {
    const { tile, tileHeight } = this;
    return shape !== "wall" ? plainSprite(shape, tile, tileHeight, tint) : new Bitmap(tile, tileHeight, () => tint);
  }

  /** A sprite that is smaller than the cell is enlarged to fill it. */
  private fitted(bitmap: Bitmap): Bitmap {
    return bitmap.scaled(Math.max(1, Math.min(this.tile / bitmap.width, this.tileHeight / bitmap.height)));
  }

  /** Dark letters on a light sprite, and light ones on a dark one. */
  private labelled(bitmap: Bitmap, label: string, tint: Colour): Bitmap {
    const middle = bitmap.at(bitmap.width >> 1, bitmap.height >> 1);
    const isLight = middle >>> 24 > 0x80 && (middle & 0xff) + 2 * ((middle >>> 8) & 0xff) > 300;
    const room = Math.min(this.tile, this.tileHeight);
    const ink = isLight ? darker(tint, 0.8) : lighter(tint, 0.35);
    return bitmap.under(labelIn(room, label, ink, Math.max(1, Math.floor(room / DEFAULT_TILE))));
  }
}

/** The flip that turns a sprite, which is drawn facing right. */
function turnOf(how: Appearance["facing"], way: Direction = "right"): string {
  if (how === "rotate") return { right: "", left: "x", down: "d", up: "dy" }[way];
  return how === "mirror" && way === "left" ? "x" : "";
}
