import { grouped, quote } from "../../../base/wording.ts";
import { type Dict, hexOf } from "../element.ts";
import { type Area, type Layer, tintOf } from "../layers.ts";
import type { MapObject } from "../objects.ts";
import type { Properties } from "../properties.ts";
import { CLEAR_PICTURE, type Tile } from "../tilesets.ts";
import { glyphNumber, MAX_GLYPHS } from "./glyphs.ts";
import type { LegendWriter } from "./legend.ts";
import { BODIES, type Part, type Placer } from "./placer.ts";

/** Nodes with one of these may move, so they keep their own layer of looks. */
const MOVING = [...BODIES, "script"];

/** What a tile or an object puts in its cells, and how scenery draws it. */
interface Stamp {
  readonly parts: readonly Part[];
  /** Undefined if a node, or the game's own look of a kind, draws it. */
  readonly picture: (() => Dict) | undefined;
  /** Its glyph in the scenery, by the kind of tile that it is drawn for. */
  readonly glyphs: Map<string | undefined, string>;
}

/** Turns one layer into a part of a scene: its classes go to the placer, and what is left to draw becomes scenery. */
export class SceneryWriter {
  private readonly pictures = new Map<string, Dict>();
  /** Each cell's glyph in the scenery, for the rows that have any. */
  private readonly rows = new Map<number, string[]>();

  /** `depth` is the layer of looks for its nodes, if the nodes of a higher layer must pass over them. */
  constructor(
    readonly layer: Layer,
    private readonly board: Area,
    private readonly placer: Placer,
    private readonly depth: number | undefined,
  ) {}

  /** A layer that is moved widens the picture, even if it shows nothing. */
  get isNeeded(): boolean {
    return this.pictures.size > 0 || this.layer.offset.some(Boolean);
  }

  putTiles(gids: Uint32Array, tileOf: (gid: number) => Tile, properties: Properties): void {
    const stamps = new Map<number, Stamp>();
    for (let cell = 0; cell < gids.length; cell++) {
      const gid = gids[cell];
      if (gid === 0) continue;
      if (!stamps.has(gid)) stamps.set(gid, this.stampOf(tileOf(gid), properties));
      this.put(cell, stamps.get(gid) as Stamp);
    }
  }

  putObject(object: MapObject, legend: LegendWriter): void {
    const { placer, layer } = this;
    const { tile } = object;
    const lookOf = (node: Dict, isTop: boolean): Dict | undefined => {
      const { sprite, frames, join } = legend.lookOf(node);
      return tile?.isHidden || (isTop && !(sprite ?? frames ?? join)) ? tile?.picture(true) : undefined;
    };
    const parts = placer.partsOf({ ...object, layerName: layer.entry.text("name"), lookOf });
    if (parts.length === 0) return;
    // A node is made once, and a kind of tile fills the shape.
    const kind = parts.every((part) => part.kind) ? parts.at(-1)?.kind : undefined;
    const cells = kind ? object.cells() : [object.cell() ?? []].flat();
    if (cells.length === 0)
      placer.report(
        `this ${quote(object.className || "object")} lies outside the map's tiles; move it onto them`,
        object.place(),
      );
    // The layer's offset has decided the object's cell, so scenery must not move its picture again.
    const unmoved = (keys: Dict): Dict => ({
      ...keys,
      offset: (keys.offset as number[]).map((pixels, axis) => pixels - Math.round(layer.offset[axis])),
    });
    const isDrawn = kind && (tile || placer.kinds.has(kind));
    const picture = isDrawn ? () => unmoved(tile?.picture(false) ?? CLEAR_PICTURE) : undefined;
    const stamp: Stamp = { parts, picture, glyphs: new Map() };
    for (const cell of cells) this.put(cell, stamp);
  }

  /** An item of the scene's `scenery`, without its place among the others. */
  toJson(): Dict {
    const { opacity, tint, offset } = this.layer;
    return {
      pictures: Object.fromEntries(this.pictures),
      rows: Array.from({ length: this.board.height }, (_, y) => this.rows.get(y)?.join("").trimEnd() ?? ""),
      ...(opacity < 1 && { opacity }),
      ...(tint.some((value) => value < 255) && { tint: hexOf(tint) }),
      ...(offset.some(Boolean) && { offset: offset.map((pixels) => Math.round(pixels) || 0) }),
    };
  }

  private stampOf(tile: Tile, properties: Properties): Stamp {
    const { layer, depth } = this;
    const picture = (tint?: string): Dict => (layer.isVisible ? tile.picture({ tint }) : CLEAR_PICTURE);
    const parts = this.placer.partsOf({
      ...properties.resolve(tile.entry ? [tile.entry] : [], [...layer.containers, tile.tileset]),
      layerName: layer.entry.text("name"),
      lookOf: (node, isTop) => {
        const isLow = depth !== undefined && !MOVING.some((key) => key in node);
        return { ...(isTop && picture(tintOf(layer))), ...(isLow && { layer: depth }) };
      },
      place: () => (tile.entry?.className ? tile.entry : layer.entry).place(),
    });
    return { parts, picture: parts.every((part) => part.kind) ? picture : undefined, glyphs: new Map() };
  }

  private put(cell: number, { parts, picture, glyphs }: Stamp): void {
    const { layer, pictures, rows } = this;
    const { width } = this.board;
    const kind = this.placer.put(cell, parts);
    if (!picture || (!layer.isVisible && !kind)) return;
    if (!glyphs.has(kind)) {
      if (pictures.size === MAX_GLYPHS)
        throw layer.entry.error(`past the limit of ${grouped(MAX_GLYPHS)} different tiles in a layer`);
      glyphs.set(kind, glyphNumber(pictures.size));
      pictures.set(glyphNumber(pictures.size), { ...picture(), ...(kind && { for: kind }) });
    }
    const y = Math.floor(cell / width);
    const row = rows.get(y) ?? Array(width).fill(" ");
    rows.set(y, row);
    // Objects come from the top down, and a cell has room for one picture.
    if (row[cell % width] === " ") row[cell % width] = glyphs.get(kind) as string;
  }
}
