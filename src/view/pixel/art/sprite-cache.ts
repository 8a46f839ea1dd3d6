import type { Direction } from "../../../base/direction.ts";
import { fillIn } from "../../../scene/art/looks.ts";
import type { LabelData, SpriteData } from "../../../scene/art/pixel-schema.ts";
import { framesOf, sizeOf } from "../../../scene/art/sprite-names.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { Appearance } from "../../../scene/schema.ts";
import type { SceneTree } from "../../../tree/tree.ts";
import { FLOOR_LOOK } from "../../sprites.ts";
import { Bitmap } from "./bitmap.ts";
import { BLACK, type Colour, colourFor, WHITE } from "./colours.ts";
import { type PlacedLabel, placedLabel } from "./labels.ts";
import { paintSprite, sheetOf } from "./paint.ts";
import { plainFloor, plainSprite, type Shape, shapeOf } from "./plain.ts";
import { blockWall, type Neighbours, outlineWall } from "./walls.ts";

const DEFAULT_TILE = 16;
const DEFAULT_FPS = 8;
/** Labels and floating texts can be new in every tick. */
const MOST_KEPT = 8192;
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
  /** The screen's pixels for one of the art's. Labels are drawn that fine. */
  readonly zoom?: number;
}

export const backgroundOf = ({ data }: Scene): string => data.background ?? DEFAULT_BACKGROUND;

const labelOf = (label: Appearance["label"] = ""): LabelData => (typeof label === "string" ? { text: label } : label);

export const hasArt = ({ sprite, frames, join }: Appearance): boolean => Boolean(sprite ?? frames ?? join);

/** Whether the same look may give another picture once a field has changed. */
export function followsFields({ sprite, frames = [], overlay, tint, label, badge, colorBy }: Appearance): boolean {
  const hasField = (text: unknown): boolean => typeof text === "string" && text.includes("{");
  const texts = [sprite, overlay, tint, label && labelOf(label).text, badge && labelOf(badge).text];
  return colorBy !== undefined || texts.some(hasField) || frames.some(hasField);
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

/** Turns a scene's looks into bitmaps, and caches them. */
export class SpriteCache {
  private static readonly ofScene = new WeakMap<Scene, SpriteCache>();
  /** A cell's width in pixels. */
  readonly tile: number;
  readonly tileHeight: number;
  readonly background: Colour;
  /** The background as the scene has it, which may be see-through. Only a bare picture can show that. */
  readonly backdrop: Colour;
  private readonly drawn = new Map<string, readonly Bitmap[]>();
  /** By frame: its label and badge, until they are needed as one bitmap. */
  private readonly writing = new WeakMap<Bitmap, Bitmap | readonly PlacedLabel[]>();
  private readonly numbers = new Map<unknown, number>();

  static of(scene: Scene): SpriteCache {
    const spriteCache = SpriteCache.ofScene.get(scene) ?? new SpriteCache(scene);
    SpriteCache.ofScene.set(scene, spriteCache);
    return spriteCache;
  }

  private constructor(private readonly scene: Scene) {
    const { tileSize, sheets = {} } = scene.data;
    const { width, height } = sizeOf(tileSize ?? Object.values(sheets)[0]?.size ?? DEFAULT_TILE);
    [this.tile, this.tileHeight] = [width, height];
    this.backdrop = colourFor(backgroundOf(scene));
    this.background = (this.backdrop | BLACK) >>> 0;
  }

  /** Where a frame's left edge lies, in pixels, in a column that need not be whole. */
  leftOf({ width, density }: Bitmap, { offset }: Appearance, x: number): number {
    return x * this.tile + (offset ? offset[0] : (this.tile - width / density) >> 1);
  }

  topOf({ height, density }: Bitmap, { offset }: Appearance, y: number): number {
    const spare = this.tileHeight - height / density;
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
    const [label, badge] = [appearance.label, appearance.badge]
      .map(labelOf)
      .map((data) => ({ ...data, text: fill(data.text) }));
    if (showsGlyph && appearance.label === undefined) label.text = glyph;
    const zoom = label.text || badge.text ? Math.max(1, Math.floor(subject.zoom ?? 1)) : 0;
    const { flip, offset } = appearance;
    const turn = turnOf(appearance.facing, facing);
    const parts = [...sprites, overlay, shape, tint, join, flip, turn, !offset];
    const key = `${parts.map((part) => this.numberOf(part))} ${neighbours} ${zoom && JSON.stringify([zoom, label, badge])}`;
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
        return zoom ? this.labelled(bitmap, label, badge, colour, zoom) : bitmap;
      });
      this.keep(key, frames);
    }
    return frames;
  }

  /** The label and the badge of a frame without its sprite, if it has either. */
  writingOn(frame: Bitmap): Bitmap | undefined {
    const texts = this.writing.get(frame);
    if (texts === undefined || texts instanceof Bitmap) return texts;
    const bitmap = Object.assign(new Bitmap(frame.width, frame.height), { density: frame.density });
    for (const text of texts) bitmap.paste(...text);
    this.writing.set(frame, bitmap);
    return bitmap;
  }

  /** Keeps a bitmap that is no look's, such as a bar or a floating text. */
  cached(key: string, draw: () => Bitmap): Bitmap {
    return (this.drawn.get(key) ?? this.keep(key, [draw()]))[0];
  }

  private keep(key: string, frames: readonly Bitmap[]): readonly Bitmap[] {
    if (this.drawn.size >= MOST_KEPT) this.drawn.clear();
    this.drawn.set(key, frames);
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

  private labelled(sprite: Bitmap, label: LabelData, badge: LabelData, tint: Colour, zoom: number): Bitmap {
    const bitmap = Object.assign(new Bitmap(sprite.width * zoom, sprite.height * zoom), { density: zoom });
    bitmap.pixels.set(sprite.scaled(zoom).pixels);
    const cell = Math.min(this.tile, this.tileHeight) * zoom;
    const texts: PlacedLabel[] = [];
    if (label.text) texts.push(placedLabel(bitmap, label, "label", cell, tint));
    if (badge.text) texts.push(placedLabel(bitmap, badge, "badge", cell, tint));
    for (const text of texts) bitmap.paste(...text);
    this.writing.set(bitmap, texts);
    return bitmap;
  }
}

/** The flip that turns a sprite, which is drawn facing right. */
function turnOf(how: Appearance["facing"], way: Direction = "right"): string {
  if (how === "rotate") return { right: "", left: "x", down: "d", up: "dy" }[way];
  return how === "mirror" && way === "left" ? "x" : "";
}
