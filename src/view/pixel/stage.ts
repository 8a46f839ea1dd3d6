import type { Point } from "../../base/direction.ts";
import { Look } from "../../ecs/builtin.ts";
import { Goal } from "../../rules/push/pushable.ts";
import { fogOf, REMEMBERED, UNSEEN } from "../../rules/sight/fog.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { Emitted } from "../../tree/signals/signals.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { focusOf, playerOf, type Region } from "../camera.ts";
import { layersOf } from "../layers.ts";
import { isShown, nodesAt, type Sprite } from "../sprites.ts";
import { Artist, hasArt } from "./art/artist.ts";
import { Bitmap } from "./art/bitmap.ts";
import { plainCursor } from "./art/plain.ts";
import { Cast } from "./cast.ts";
import { LayerPainter } from "./layer-painter.ts";
import { outsideCells } from "./outside.ts";

/** Drawn where the scene's `target` wants a stone: above floor tiles, and below the stones. */
const MARK_LOOK = "target-mark";
const MARK_LAYER = 0.5;

/** Drawn over the cell under the pointer, if the scene has it. */
const CURSOR_LOOK = "cursor";

/** Keeps of the background the opacity at which it dims the cells that are only remembered. */
const VEIL = 0x98ffffff;

export type { Region };

export const NOWHERE: Region = { left: 0, top: 0, right: 0, bottom: 0 };

export const regionOf = ({ board }: SceneTree): Region => ({
  left: 0,
  top: 0,
  right: board.width,
  bottom: board.height,
});

/** Puts a bitmap's corner at a place, in the art's pixels. The place need not be whole. */
export type Stamp = (bitmap: Bitmap, x: number, y: number, opacity: number) => void;

/** A tree as a moving picture, for a canvas and a GIF alike. It only reads the tree, and is told the time in ms. */
export class Stage {
  readonly artist: Artist;
  /** The cell under the pointer. */
  marked: Point | undefined;
  private region: Region;
  private readonly layers: readonly LayerPainter[];
  private veil: Bitmap | undefined;
  private cursor: Bitmap | undefined;
  private readonly cast: Cast;
  private readonly floor: Bitmap | undefined;
  /** The cells without a floor, and the board that they were found on. */
  private beyond: { board: Int32Array; cells: ReadonlySet<number> } | undefined;

  constructor(
    readonly scene: Scene,
    readonly tree: SceneTree,
    region: Region = regionOf(tree),
  ) {
    this.artist = Artist.of(scene);
    this.cast = new Cast(scene, tree);
    this.floor = this.artist.floor(tree);
    this.layers = layersOf(scene, tree).map((layer) => new LayerPainter(layer, this.artist, tree));
    this.region = region;
    this.cut();
  }

  /** The cells without a floor. */
  get outside(): ReadonlySet<number> {
    const board = this.tree.world.grid.first;
    if (this.beyond?.board !== board) this.beyond = { board, cells: this.floor ? outsideCells(this.tree) : new Set() };
    return this.beyond.cells;
  }

  /** Takes note of a signal, while its tick runs. */
  hear(emitted: Emitted): void {
    this.cast.hear(emitted);
  }

  /** Shows a look's frames once, in place of those of the node with this serial. */
  perform(serial: number, appearance: Appearance, seconds: number): void {
    this.cast.perform(serial, appearance, seconds);
  }

  /** Catches up with the tree. What has moved starts to slide at `time`. */
  update(time: number): void {
    this.cast.update(this.visibleSprites(), time);
  }

  /** Catches up with the tree at once, with nothing sliding. */
  cut(): void {
    this.cast.clear();
    this.update(0);
  }

  /** Keeps to a part of a large board. */
  lookAt(region: Region, time: number): void {
    const { left, top, right, bottom } = this.region;
    if (region.left === left && region.top === top && region.right === right && region.bottom === bottom) return;
    this.region = region;
    this.update(time);
  }

  /** Where the picture of the player is. */
  focus(time: number): Point | undefined {
    const { scene, tree } = this;
    const id = scene.data.camera?.follows ? undefined : playerOf(tree);
    return (id ? this.cast.placeOf(tree.world.serialOf(id), time) : undefined) ?? focusOf(scene, tree);
  }

  /** Stamps the picture from the bottom up. Returns whether it will change by itself as time passes. */
  draw(time: number, stamp: Stamp): boolean {
    const { artist, floor, outside, tree, layers, marked } = this;
    const put = (bitmap: Bitmap, x: number, y: number, look: Appearance = {}): void =>
      stamp(bitmap, artist.leftOf(bitmap, look, x), artist.topOf(bitmap, look, y), 1);
    const fog = fogOf(tree);
    const isSeen = (x: number, y: number): boolean => !fog || fog.at(x, y) !== UNSEEN;
    if (floor) this.eachCell((x, y) => isSeen(x, y) && !outside.has(tree.world.grid.cellAt(x, y)) && put(floor, x, y));
    let isAlive = false;
    let layersDrawn = 0;
    const drawLayersUpTo = (z: number): void => {
      for (; layers[layersDrawn]?.layer.z <= z; layersDrawn++)
        isAlive = layers[layersDrawn].draw(this.region, time, isSeen, stamp) || isAlive;
    };
    const isMoving = this.cast.draw(time, (bitmap, x, y, look, layer) => {
      drawLayersUpTo(layer);
      put(bitmap, x, y, look);
    });
    drawLayersUpTo(Infinity);
    if (fog) {
      this.veil ??= new Bitmap(artist.tile, artist.tileHeight, () => (artist.background & VEIL) >>> 0);
      this.eachCell((x, y) => fog.at(x, y) === REMEMBERED && put(this.veil as Bitmap, x, y));
    }
    if (marked) put(this.cursorPicture(), marked.x, marked.y);
    return isAlive || isMoving;
  }

  private cursorPicture(): Bitmap {
    const { artist } = this;
    const appearance = this.scene.looks.named(CURSOR_LOOK);
    this.cursor ??= hasArt(appearance)
      ? artist.frames(this.tree, { id: 0, glyph: "", appearance })[0]
      : plainCursor(artist.tile, artist.tileHeight);
    return this.cursor;
  }

  private eachCell(visit: (x: number, y: number) => void): void {
    const { left, top, right, bottom } = this.region;
    const { width, height } = this.tree.board;
    for (let y = top; y < Math.min(bottom, height); y++)
      for (let x = left; x < Math.min(right, width); x++) visit(x, y);
  }

  private visibleSprites(): Sprite[] {
    const { scene, tree } = this;
    const { world } = tree;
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
