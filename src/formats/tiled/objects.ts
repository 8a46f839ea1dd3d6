import type { Place } from "../../base/errors.ts";
import { cos, sin } from "../../base/portable-math.ts";
import type { Dict, TiledElement } from "./element.ts";
import type { FileCache, OpenedElement } from "./file-cache.ts";
import { type Area, type Layer, tintOf } from "./layers.ts";
import type { Properties, Traits } from "./properties.ts";
import { cellsAlong, cellsInside, outlineOf, type Vector } from "./shapes.ts";
import { CLEAR_PICTURE, type Tile, type Tilesets } from "./tilesets.ts";

/** An object, with all that it takes from its template, its tile and its layer. */
export interface MapObject extends Traits {
  readonly name: string;
  /** For a tile object: whether Tiled hides it, and the keys of a look that draw it. */
  readonly tile: { readonly isHidden: boolean; picture(isTinted: boolean): Dict } | undefined;
  /** The board's cell for its node, if it lies on the board. */
  cell(): number | undefined;
  /** The board's cells that it covers. */
  cells(): number[];
  place(): Place;
}

/** Reads the objects of a map. */
export class ObjectReader {
  private readonly cellSize: Vector;
  private readonly byId: ReadonlyMap<number, TiledElement>;

  constructor(
    private readonly map: OpenedElement,
    layers: readonly Layer[],
    private readonly board: Area,
    private readonly fileCache: FileCache,
    private readonly tilesets: Tilesets,
  ) {
    this.cellSize = tilesets.cellSize;
    this.byId = new Map(layers.flatMap(({ entry }) => entry.list("objects")).map((own) => [own.number("id", 0), own]));
  }

  nameOf(id: number): string | undefined {
    const own = this.byId.get(id);
    return own && (own.has("name") ? own : (this.templateOf(own)?.defaults ?? own)).text("name").trim();
  }

  read(own: TiledElement, layer: Layer, properties: Properties): MapObject {
    const template = this.templateOf(own);
    const having = (key: string): TiledElement => (own.has(key) ? own : (template?.defaults ?? own));
    const gid = having("gid").whole("gid", 0, 0);
    const tile =
      gid === 0 ? undefined : this.tilesets.tile(template && !own.has("gid") ? template : this.map, gid, own);
    const isHidden = !layer.isVisible || !having("visible").flag("visible", true);
    const picture = (isTinted: boolean): Dict => {
      if (!tile || isHidden) return CLEAR_PICTURE;
      const [width, height] = ["width", "height"].map((key) => having(key).number(key, 0));
      const opacity = having("opacity").number("opacity", 1);
      return tile.picture({
        size: width > 0 && height > 0 ? [width, height] : undefined,
        tint: tintOf(isTinted ? layer : { ...layer, opacity: 1, tint: [255, 255, 255, 255] }, opacity),
        degrees: having("rotation").number("rotation", 0),
      });
    };
    const sources = [own, template?.defaults, tile?.entry].filter((entry) => entry !== undefined);
    return {
      ...properties.resolve(sources, [...layer.containers, ...(tile ? [tile.tileset] : [])], own),
      ...this.geometryOf(own, having, tile, layer),
      name: having("name").text("name").trim(),
      tile: tile && { isHidden, picture },
      place: () => own.place(),
    };
  }

  private templateOf(own: TiledElement): (OpenedElement & { defaults: TiledElement | undefined }) | undefined {
    if (!own.has("template")) return undefined;
    const opened = this.fileCache.open({ ...this.map, entry: own }, "template");
    return { ...opened, defaults: opened.entry.child("object") ?? opened.entry.list("objects")[0] };
  }

  private geometryOf(
    own: TiledElement,
    having: (key: string) => TiledElement,
    tile: Tile | undefined,
    { offset }: Layer,
  ): Pick<MapObject, "cell" | "cells"> {
    const { board, cellSize } = this;
    const [width, height] = ["width", "height"].map((key, axis) => having(key).number(key, tile ? cellSize[axis] : 0));
    const turn = (having("rotation").number("rotation", 0) * Math.PI) / 180;
    const origin = [own.number("x", 0) + offset[0], own.number("y", 0) + offset[1]];
    // Rounded, so that a quarter turn leaves a corner exactly on a cell's edge.
    const inCells = (pixels: number, axis: number): number =>
      Math.round((1e6 * (origin[axis] + pixels)) / cellSize[axis]) / 1e6;
    const toBoard = ([x, y]: Vector): Vector => [
      inCells(x * cos(turn) - y * sin(turn), 0),
      inCells(x * sin(turn) + y * cos(turn), 1),
    ];
    const shape = ["polygon", "polyline"].find((key) => having(key).has(key));
    if (shape) {
      const points = having(shape)
        .list(shape)
        .map((point) => toBoard([point.number("x"), point.number("y")]));
      const cells = (): number[] => (shape === "polygon" ? cellsInside : cellsAlong)(points, board);
      return { cell: () => cells()[0], cells };
    }
    // A node stands half a cell inside the top left corner, or inside the bottom left corner of a tile.
    const [insetX, insetY] = [Math.min(width, cellSize[0]) / 2, Math.min(height, cellSize[1]) / 2];
    const corner: Vector = tile
      ? [insetX - tile.anchor[0] * width, height - insetY - tile.anchor[1] * height]
      : [insetX, insetY];
    const atCorner = (): number[] => cellsAlong([toBoard(corner)], board);
    const isEllipse = having("ellipse").flag("ellipse", false);
    const covered = (): number[] => cellsInside(outlineOf([width, height], cellSize, isEllipse).map(toBoard), board);
    return { cell: () => atCorner()[0], cells: tile || width + height === 0 ? atCorner : covered };
  }
}
