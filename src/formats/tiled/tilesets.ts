import type { Place } from "../../base/errors.ts";
import { type Dict, hexOf, type TiledElement } from "./element.ts";
import type { FileCache, OpenedElement } from "./file-cache.ts";
import type { Vector } from "./shapes.ts";

/** How an object or a layer changes the picture of its tile. */
export interface Drawing {
  readonly size?: Vector;
  readonly tint?: string;
  /** Clockwise. It is drawn at the nearest quarter turn. */
  readonly degrees?: number;
}

/** A tile as a cell or an object has it, flips included. */
export interface Tile {
  /** What its tileset says of it, if anything. */
  readonly entry: TiledElement | undefined;
  readonly tileset: TiledElement;
  /** Where an object's place lies in its picture: 0 is the left or top edge, and 1 the other. */
  readonly anchor: Vector;
  /** The keys of a look that draw it. */
  picture(drawing?: Drawing): Dict;
}

/** The picture of what is hidden. It replaces the game's own picture of a tile or a node. */
export const CLEAR_PICTURE = { sprite: [" "], offset: [0, 0] };

/** The highest bits of a tile's number. The fourth turns hexagons. */
const FLIPS = { d: 0x20000000, x: 0x80000000, y: 0x40000000 };
const NUMBER_BITS = 0x0fffffff;

/** A look's `flip` for the bits of a tile's number, followed by a rotation. */
function flipOf(gid: number, degrees = 0): string {
  let [d, x, y] = Object.values(FLIPS).map((bit) => (gid & bit) !== 0);
  for (let turns = Math.round(degrees / 90) & 3; turns > 0; turns--) [d, x, y] = [!d, !y, x];
  return `${d ? "d" : ""}${x ? "x" : ""}${y ? "y" : ""}`;
}

/** The tilesets of a map and of its templates. Only those in use are opened, and only drawn ones become sheets. */
export class Tilesets {
  readonly sheets: Record<string, Dict> = {};
  readonly places = new Map<string, () => Place>();
  private readonly known = new Map<TiledElement, Tileset>();
  /** For a map or a template: its tilesets from the last to the first, and the tiles that have been asked for. */
  private readonly owners = new Map<TiledElement, { listed: TiledElement[]; tiles: Map<number, Tile> }>();

  constructor(
    private readonly fileCache: FileCache,
    readonly cellSize: Vector,
  ) {}

  /** The tile that a number stands for in a map or a template. `user` is where the number stands. */
  tile(owner: OpenedElement, gid: number, user: TiledElement): Tile {
    const { listed, tiles } = this.owners.get(owner.entry) ?? this.list(owner.entry);
    let tile = tiles.get(gid);
    if (tile) return tile;
    const number = gid & NUMBER_BITS;
    const entry = listed.find((each) => each.whole("firstgid", 1) <= number);
    if (!entry) throw user.error(`the tile ${number} is in none of the tilesets`);
    const opened = entry.has("source") ? this.fileCache.open({ ...owner, entry }, "source") : { ...owner, entry };
    const tileset = this.known.get(opened.entry) ?? new Tileset(opened, this.known.size, this);
    this.known.set(opened.entry, tileset);
    tile = tileset.tile(number - entry.whole("firstgid", 1), gid);
    tiles.set(gid, tile);
    return tile;
  }

  private list(owner: TiledElement): { listed: TiledElement[]; tiles: Map<number, Tile> } {
    // A template has a single tileset.
    const listed = [...owner.list("tilesets"), owner.child("tileset") ?? []].flat();
    const found = { listed: listed.sort((a, b) => b.whole("firstgid", 1) - a.whole("firstgid", 1)), tiles: new Map() };
    this.owners.set(owner, found);
    return found;
  }

  pathOf(file: string, image: TiledElement, key: string): string {
    if (!image.text(key)) throw image.error("a picture inside a tileset cannot be read; save it as a PNG file");
    return this.fileCache.files.resolve(file, image.text(key));
  }
}

/** XML has an element for a picture, and JSON has keys of its owner. */
function imageOf(owner: TiledElement): { image: TiledElement; source: string; clear: string } {
  const image = typeof owner.raw("image") === "object" ? owner.child("image") : undefined;
  return image
    ? { image, source: "source", clear: "trans" }
    : { image: owner, source: "image", clear: "transparentcolor" };
}

class Tileset {
  private readonly entry: TiledElement;
  private readonly described: ReadonlyMap<number, TiledElement>;

  constructor(
    private readonly opened: OpenedElement,
    private readonly index: number,
    private readonly all: Tilesets,
  ) {
    this.entry = opened.entry;
    this.described = new Map(this.entry.list("tiles").map((tile) => [tile.whole("id", 0), tile]));
  }

  tile(id: number, gid: number): Tile {
    const alignment = this.entry.text("objectalignment").replace("unspecified", "") || "bottomleft";
    const along = (low: string, high: string): number =>
      alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
    return {
      entry: this.described.get(id),
      tileset: this.entry,
      anchor: [along("left", "right"), along("top", "bottom")],
      picture: (drawing = {}) => this.pictureOf(id, flipOf(gid, drawing.degrees), drawing),
    };
  }

  private pictureOf(id: number, flip: string, { size, tint }: Drawing): Dict {
    const { entry } = this;
    const room = size ?? (entry.text("tilerendersize") === "grid" ? this.all.cellSize : undefined);
    const natural = this.sizeOf(id) ?? room ?? this.all.cellSize;
    const stretch = natural.map((length, axis) => (room?.[axis] ?? length) / length);
    const scale = entry.text("fillmode") === "preserve-aspect-fit" ? stretch.map(() => Math.min(...stretch)) : stretch;
    const drawn = natural.map((length, axis) => Math.max(1, Math.round(length * scale[axis])));
    const offset = ["x", "y"].map((key, axis) => {
      // A picture is placed by its bottom left corner, and lies in the middle of the room that it does not fill.
      const margin = ((room?.[axis] ?? drawn[axis]) - drawn[axis]) / (axis === 0 ? 2 : -2);
      return Math.round((entry.child("tileoffset")?.whole(key, -Infinity, 0) ?? 0) * scale[axis] + margin) || 0;
    });
    const spriteOf = (frame: number): unknown => {
      const isResized = room && String(this.sizeOf(frame)) !== String(drawn);
      const changes = { ...this.cropOf(frame), ...(isResized && { size: drawn }), ...(tint && { multiply: tint }) };
      return Object.keys(changes).length > 0 ? { sprite: this.sourceOf(frame), ...changes } : this.sourceOf(frame);
    };
    const frames = this.described.get(id)?.list("animation") ?? [];
    if (frames.length === 0) return { sprite: spriteOf(id), ...(flip && { flip }), offset };
    return {
      frames: frames.map((frame) => spriteOf(frame.whole("tileid", 0))),
      durations: frames.map((frame) => frame.whole("duration", 0) / 1000),
      ...(flip && { flip }),
      offset,
    };
  }

  /** A tile's size in pixels, if the tileset gives it. */
  private sizeOf(id: number): Vector | undefined {
    const { entry } = this;
    if (entry.has("image")) return [entry.whole("tilewidth", 1), entry.whole("tileheight", 1)];
    const own = this.described.get(id);
    if (!own) return undefined;
    const { image } = imageOf(own);
    const [width, height] = ["width", "height"].map((key) =>
      own.number(key, image.number(image === own ? `image${key}` : key, 0)),
    );
    return width > 0 && height > 0 ? [width, height] : undefined;
  }

  /** A tile of a collection may be a part of its picture. */
  private cropOf(id: number): Dict | undefined {
    const own = this.entry.has("image") ? undefined : this.described.get(id);
    const size = own?.has("width") && this.sizeOf(id);
    return own && size ? { crop: [own.whole("x", 0, 0), own.whole("y", 0, 0), ...size] } : undefined;
  }

  /** A sheet's cell, or a file. */
  private sourceOf(id: number): string {
    if (this.entry.has("image")) return `${this.sheet()}:${id}`;
    const own = this.described.get(id);
    if (!own?.has("image")) throw this.entry.error(`the map uses the tile ${id}, which this tileset lacks`);
    const { image, source } = imageOf(own);
    const path = this.all.pathOf(this.opened.file, image, source);
    this.all.places.set(path, () => image.place(source));
    return path;
  }

  private sheet(): string {
    const { entry, all } = this;
    // The number keeps it apart from tilesets of the same name, and from the game's own sheets.
    const name = `${entry.text("name").replace(/[{}]/g, "")} (${this.index + 1})`;
    if (all.places.has(name)) return name;
    const { image, source, clear } = imageOf(entry);
    const transparent = image.colour(clear)?.slice(0, 3);
    all.places.set(name, () => image.place(source));
    all.sheets[name] = {
      file: all.pathOf(this.opened.file, image, source),
      size: [entry.whole("tilewidth", 1), entry.whole("tileheight", 1)],
      margin: entry.whole("margin", 0, 0),
      spacing: entry.whole("spacing", 0, 0),
      ...(transparent && { transparent: hexOf(transparent) }),
    };
    return name;
  }
}
