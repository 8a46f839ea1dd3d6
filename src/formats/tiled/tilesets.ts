import type { Place } from "../../base/errors.ts";
import { type Entry, hexOf, type Table } from "./entry.ts";
import type { Folder, Opened } from "./folder.ts";
import { propertiesOf } from "./properties.ts";

/** A tile as a cell or an object has it, flips included. */
export interface Tile {
  readonly className: string;
  readonly properties: Table;
  /** Where an object's place lies in its picture: 0 is the left or top edge, and 1 the other. */
  readonly anchor: readonly [number, number];
  /** The keys of a look that draw it. */
  picture(): Table;
  place(): Place;
}

/** The highest bits of a tile's number. The fourth turns hexagons. */
const FLIPS = { d: 0x20000000, x: 0x80000000, y: 0x40000000 };
const NUMBER_BITS = 0x0fffffff;

/** The tilesets of a map and of its templates. Only those whose pictures are drawn become sheets. */
export class Tilesets {
  readonly sheets: Record<string, Table> = {};
  readonly places = new Map<string, () => Place>();
  private readonly known = new Map<Entry, Tileset>();

  constructor(private readonly folder: Folder) {}

  /** Gives the tile that a number stands for in a map or a template. `user` is where the number stands. */
  of(owner: Opened): (gid: number, user: Entry) => Tile {
    // A template has a single tileset.
    const listed = [...owner.entry.list("tilesets"), owner.entry.child("tileset") ?? []].flat();
    const ranges = listed
      .map((entry) => {
        const opened = entry.has("source") ? this.folder.open({ ...owner, entry }, "source") : { ...owner, entry };
        const tileset = this.known.get(opened.entry) ?? new Tileset(opened, this.known.size, this);
        this.known.set(opened.entry, tileset);
        return { first: entry.whole("firstgid", 1), tileset };
      })
      .sort((a, b) => b.first - a.first);
    const tiles = new Map<number, Tile>();
    return (gid, user) => {
      let tile = tiles.get(gid);
      if (tile) return tile;
      const number = gid & NUMBER_BITS;
      const range = ranges.find(({ first }) => first <= number);
      if (!range) throw user.error(`the tile ${number} is in none of the tilesets`);
      const flip = Object.entries(FLIPS)
        .flatMap(([letter, bit]) => (gid & bit ? letter : []))
        .join("");
      tile = range.tileset.tile(number - range.first, flip);
      tiles.set(gid, tile);
      return tile;
    };
  }

  pathOf(file: string, image: Entry, key: string): string {
    if (!image.text(key)) throw image.error("a picture inside a tileset cannot be read; save it as a PNG file");
    return this.folder.files.resolve(file, image.text(key));
  }
}

/** XML has an element for a picture, and JSON has keys of its owner. */
function imageOf(owner: Entry): { image: Entry; source: string; clear: string } {
  const image = typeof owner.raw("image") === "object" ? owner.child("image") : undefined;
  return image
    ? { image, source: "source", clear: "trans" }
    : { image: owner, source: "image", clear: "transparentcolor" };
}

class Tileset {
  private readonly entry: Entry;
  private readonly described: ReadonlyMap<number, Entry>;

  constructor(
    private readonly opened: Opened,
    private readonly index: number,
    private readonly all: Tilesets,
  ) {
    this.entry = opened.entry;
    this.described = new Map(this.entry.list("tiles").map((tile) => [tile.whole("id", 0), tile]));
  }

  tile(id: number, flip: string): Tile {
    const own = this.described.get(id);
    const alignment = this.entry.text("objectalignment").replace("unspecified", "") || "bottomleft";
    const along = (low: string, high: string): number =>
      alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
    return {
      className: own?.className ?? "",
      properties: own ? propertiesOf(own) : {},
      anchor: [along("left", "right"), along("top", "bottom")],
      picture: () => ({ ...this.framesOf(id), ...(flip && { flip }), offset: this.offset() }),
      place: () => (own ?? this.entry).place(),
    };
  }

  private offset(): number[] {
    return ["x", "y"].map((axis) => this.entry.child("tileoffset")?.whole(axis, -Infinity, 0) ?? 0);
  }

  private framesOf(id: number): Table {
    const frames = this.described.get(id)?.list("animation") ?? [];
    if (frames.length === 0) return { sprite: this.spriteOf(id) };
    return {
      frames: frames.map((frame) => this.spriteOf(frame.whole("tileid", 0))),
      durations: frames.map((frame) => frame.whole("duration", 0) / 1000),
    };
  }

  private spriteOf(id: number): string {
    if (this.entry.has("image")) return `${this.sheet()}:${id}`;
    const own = this.described.get(id);
    if (!own?.has("image")) throw this.entry.error(`the map uses the tile ${id}, which this tileset lacks`);
    const { image, source } = imageOf(own);
    const whole =
      image.number(image === own ? "imagewidth" : "width", 0) *
      image.number(image === own ? "imageheight" : "height", 0);
    if (own.has("width") && own.number("width") * own.number("height") < whole)
      throw own.error("a tile cannot be a part of its own picture; crop the file, or make it a tileset's picture");
    const path = this.all.pathOf(this.opened.file, image, source);
    this.all.places.set(path, () => image.place(source));
    return path;
  }

  private sheet(): string {
    const { entry, all } = this;
    // The number keeps it apart from its namesakes, and from the game's own sheets.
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
