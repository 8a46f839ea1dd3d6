import type { Point } from "../../base/direction.ts";
import { Look } from "../../ecs/builtin.ts";
import { Goal } from "../../rules/push/pushable.ts";
import { fogOf, REMEMBERED, UNSEEN } from "../../rules/sight/fog.ts";
import type { Scene } from "../../scene/scene.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { arenaOf } from "../arena.ts";
import { focusOf, playerOf, type Region, regionOf, shownRegion } from "../camera.ts";
import { NO_HIGHLIGHTS } from "../highlights.ts";
import { layersOf } from "../layers.ts";
import { FLOOR_LOOK, isShown, nodesAt, type Sprite } from "../sprites.ts";
import { BOARD, type Spark } from "../timeline/animation.ts";
import { Animator } from "../timeline/animator.ts";
import type { Show } from "../timeline/show.ts";
import { Bitmap, densityFor } from "./art/bitmap.ts";
import { type Colour, darker } from "./art/colours.ts";
import { lettering, outlined } from "./art/font.ts";
import { plainCursor } from "./art/plain.ts";
import { hasArt, SpriteCache } from "./art/sprite-cache.ts";
import { spritesOfArena } from "./figures.ts";
import { drawHighlights, highlightTexts, rimmedCells } from "./highlights.ts";
import { LayerPainter } from "./layer-painter.ts";
import { NodePainter } from "./node-painter.ts";
import { outsideCells } from "./outside.ts";
import { type Stamp, stampBox } from "./stamp.ts";

/** Drawn where the scene's `target` wants a stone: above floor tiles, and below the stones. */
const MARK_LOOK = "target-mark";
const MARK_LAYER = 0.5;

/** Drawn over the cell under the pointer, if the scene has it. */
const CURSOR_LOOK = "cursor";

/** The opacity of the background colour that dims the cells which are only remembered. */
const VEIL = 0x98ffffff;

export type { Region };
export { regionOf };

export const NOWHERE: Region = { left: 0, top: 0, right: 0, bottom: 0 };

/** In pixels of the font: the height that a floating text's `size` stands for. */
const TEXT_HEIGHT = 9;
/** In cells: how far a floating text may rise from the middle of the first row. */
const TEXT_OVERHANG = 0.25;

/**
 * A tree as a picture, for a canvas and a GIF alike. It only reads the tree. With a show it moves, and must then be
 * drawn inside `show.drawn`.
 */
export class Stage {
  readonly spriteCache: SpriteCache;
  readonly animator: Animator;
  highlights = NO_HIGHLIGHTS;
  private region: Region;
  /** The screen's pixels for one of the art's. */
  private zoom = 1;
  private layers: readonly LayerPainter[];
  private veil: Bitmap | undefined;
  private cursor: Bitmap | undefined;
  private readonly nodePainter: NodePainter;
  /** The show's version that the nodes were read at; -1 if it must be read again. */
  private version = -1;
  private readonly floor: Bitmap | undefined;
  /** The cells without a floor, and the board that they were found on. */
  private beyond: { board: Int32Array; cells: ReadonlySet<number> } | undefined;

  constructor(
    readonly scene: Scene,
    readonly tree: SceneTree,
    region?: Region,
    private readonly show?: Show,
  ) {
    this.spriteCache = SpriteCache.of(scene);
    this.animator = show?.animator ?? new Animator();
    this.nodePainter = new NodePainter(scene, tree, this.animator);
    // An arena has no cells to count, so it needs no plain floor.
    const hasFloor = !arenaOf(this) || hasArt(scene.looks.named(FLOOR_LOOK));
    this.floor = hasFloor ? this.spriteCache.floor(tree) : undefined;
    this.layers = this.painters();
    this.region = region ?? (arenaOf(this) ? shownRegion(this) : regionOf(tree));
    this.nodePainter.update(this.visibleSprites(), 1);
  }

  /** The cells without a floor. */
  get outside(): ReadonlySet<number> {
    const board = this.tree.world.grid.first;
    if (this.beyond?.board !== board) this.beyond = { board, cells: this.floor ? outsideCells(this.tree) : new Set() };
    return this.beyond.cells;
  }

  /** Draws only this part of a large board. */
  lookAt(region: Region): void {
    const { left, top, right, bottom } = this.region;
    if (region.left === left && region.top === top && region.right === right && region.bottom === bottom) return;
    this.region = region;
    this.version = -1;
  }

  /** Says how many pixels of the screen one of the art's has, so that text is drawn as fine as it can be. */
  zoomTo(zoom: number): void {
    if (zoom === this.zoom) return;
    this.zoom = zoom;
    this.layers = this.painters();
    this.version = -1;
  }

  /** Where the picture of the player is. */
  focus(): Point | undefined {
    const { scene, tree } = this;
    const id = scene.data.camera?.follows ? undefined : playerOf(tree);
    return (id ? this.animator.placeOf(tree.world.serialOf(id)) : undefined) ?? focusOf(scene, tree);
  }

  /** Stamps the picture from the bottom up. Returns whether it will change by itself as time passes. */
  draw(stampStill: Stamp): boolean {
    const { spriteCache, floor, outside, tree, layers, highlights, animator, nodePainter } = this;
    const version = this.show?.version ?? 0;
    if (version !== this.version) nodePainter.update(this.visibleSprites(), this.zoom);
    this.version = version;
    const pose = animator.poseOf(BOARD);
    const stamp: Stamp = pose
      ? (bitmap, x, y, ...rest) =>
          stampStill(bitmap, x + pose.x * spriteCache.tile, y + pose.y * spriteCache.tileHeight, ...rest)
      : stampStill;
    const put = (bitmap: Bitmap, x: number, y: number): void =>
      stamp(bitmap, spriteCache.leftOf(bitmap, {}, x), spriteCache.topOf(bitmap, {}, y), 1);
    const fog = fogOf(tree);
    const isSeen = (x: number, y: number): boolean => !fog || fog.at(x, y) !== UNSEEN;
    if (floor) this.eachCell((x, y) => isSeen(x, y) && !outside.has(tree.world.grid.cellAt(x, y)) && put(floor, x, y));
    let isAlive = false;
    let layersDrawn = 0;
    const drawLayersUpTo = (z: number): void => {
      for (; layers[layersDrawn]?.layer.z <= z; layersDrawn++)
        isAlive = layers[layersDrawn].draw(this.region, isSeen, stamp) || isAlive;
    };
    const isPlaying = nodePainter.draw(stamp, drawLayersUpTo);
    drawLayersUpTo(Infinity);
    // Bars lie over the marks, unless the veil of a fog must come between the two.
    if (fog) {
      nodePainter.drawCaptions(stamp);
      this.veil ??= new Bitmap(spriteCache.tile, spriteCache.tileHeight, () => (spriteCache.background & VEIL) >>> 0);
      this.eachCell((x, y) => fog.at(x, y) === REMEMBERED && put(this.veil as Bitmap, x, y));
    }
    drawHighlights(highlights, spriteCache, this.zoom, stamp);
    if (highlights.cursor) put(this.cursorPicture(), highlights.cursor.x, highlights.cursor.y);
    nodePainter.drawWriting(stamp, rimmedCells(highlights));
    if (!fog) nodePainter.drawCaptions(stamp);
    const sparks = animator.allSparks(shownRegion(this).top - TEXT_OVERHANG);
    for (const spark of [...highlightTexts(highlights), ...sparks]) this.drawSpark(spark, stamp);
    if (pose?.flash) this.cover(pose.flash, stampStill);
    return isAlive || isPlaying || animator.isRunning;
  }

  private painters(): LayerPainter[] {
    const { scene, tree, spriteCache, animator, zoom } = this;
    return layersOf(scene, tree).map((layer) => new LayerPainter(layer, spriteCache, tree, animator, zoom));
  }

  private drawSpark({ x, y, text, color, opacity, size }: Spark, stamp: Stamp): void {
    const { spriteCache, zoom } = this;
    const { tile, tileHeight } = spriteCache;
    const [middle, height] = [(x + 0.5) * tile, (y + 0.5) * tileHeight];
    if (text === undefined) {
      stampBox(stamp, color, middle, height, [size * tile, size * tile], opacity);
      return;
    }
    // On a board of small cells, a letter's pixels are no smaller than the art's, unless it would outgrow a cell.
    const room = Math.max(size * tile, Math.min(TEXT_HEIGHT - 1, tile));
    const density = densityFor(TEXT_HEIGHT - 1, room, zoom);
    const bitmap = spriteCache.cached(`text ${density} ${color} ${text}`, () =>
      Object.assign(outlined(lettering(text, color), darker(color, 0.9)), { density }),
    );
    // It stays in view, also over the first row.
    const { left, top, right } = shownRegion(this);
    const [width, half] = [bitmap.width / density, bitmap.height / density / 2];
    const start = Math.max(left * tile, Math.min(middle - width / 2, right * tile - width));
    stamp(bitmap, start, Math.max(top * tileHeight - 2 / density, height - half - (room - size * tile)), opacity);
  }

  /** Lays a colour over all that is in view, as much as it is opaque. */
  private cover(colour: Colour, stamp: Stamp): void {
    const { tile, tileHeight } = this.spriteCache;
    const { left, top, right, bottom } = this.region;
    const size = [(right - left) * tile, (bottom - top) * tileHeight];
    stampBox(stamp, colour, left * tile + size[0] / 2, top * tileHeight + size[1] / 2, size, (colour >>> 24) / 0xff);
  }

  private cursorPicture(): Bitmap {
    const { spriteCache } = this;
    const appearance = this.scene.looks.named(CURSOR_LOOK);
    this.cursor ??= hasArt(appearance)
      ? spriteCache.frames(this.tree, { id: 0, glyph: "", appearance })[0]
      : plainCursor(spriteCache.tile, spriteCache.tileHeight);
    return this.cursor;
  }

  private eachCell(visit: (x: number, y: number) => void): void {
    const { left, top, right, bottom } = this.region;
    const { width, height } = arenaOf(this) ?? this.tree.board;
    for (let y = top; y < Math.min(bottom, height); y++)
      for (let x = left; x < Math.min(right, width); x++) visit(x, y);
  }

  private visibleSprites(): Sprite[] {
    const { scene, tree } = this;
    const { world } = tree;
    const arena = arenaOf(this);
    if (arena) return spritesOfArena(this, arena);
    const appearance = scene.looks.named(MARK_LOOK);
    const marksGoals = hasArt(appearance) && !appearance.hidden;
    const sprites: Sprite[] = [];
    this.eachCell((x, y) => {
      const cell = world.grid.cellAt(x, y);
      if (world.grid.first[cell] === 0) return;
      sprites.push(...nodesAt(scene, tree, x, y));
      const id = marksGoals && world.grid.find(cell, world.store(Goal));
      if (id && !world.store(Look).has(id) && isShown(tree, id))
        sprites.push({ id, x, y, layer: MARK_LAYER, glyph: "", lookName: MARK_LOOK, appearance });
    });
    return sprites;
  }
}
