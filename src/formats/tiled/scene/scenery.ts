import { grouped } from "../../../base/wording.ts";
import { hexOf, type Table } from "../entry.ts";
import type { Layer } from "../layers.ts";
import type { Tile } from "../tilesets.ts";
import { glyphNumber, MOST_GLYPHS } from "./glyphs.ts";
import type { Part, Placer } from "./placer.ts";

/** What a hidden layer shows in place of the game's own picture of a tile or a node. */
const CLEAR_PICTURE = { sprite: [" "], offset: [0, 0] };

/** One layer on its way into a scene: its classes go to the placer, and what is left to draw becomes scenery. */
export class SceneryWriter {
  private readonly pictures = new Map<string, Table>();
  /** For each tile: its parts, and its glyph by the kind of tile that it stands in for. */
  private readonly known = new Map<Tile, { parts: Part[]; glyphs: Map<string | undefined, string> }>();
  private rows: string[] = [];

  /** `depth` is the layer of looks for its nodes, if the nodes of a higher layer must pass over them. */
  constructor(
    readonly layer: Layer,
    private readonly placer: Placer,
    private readonly depth: number | undefined,
  ) {}

  /** A layer that is moved widens the picture, even if it shows nothing. */
  get isNeeded(): boolean {
    return this.pictures.size > 0 || this.layer.offset.some(Boolean);
  }

  lay(gids: Uint32Array, width: number, tileOf: (gid: number) => Tile): void {
    this.rows = Array.from({ length: gids.length / width }, (_, y) => {
      let row = "";
      for (let cell = y * width; row.length < width; cell++)
        row += gids[cell] === 0 ? " " : this.put(cell, tileOf(gids[cell]));
      return row.trimEnd();
    });
  }

  /** An item of the scene's `scenery`, without its place among the others. */
  toJson(): Table {
    const { opacity, tint, offset } = this.layer;
    return {
      pictures: Object.fromEntries(this.pictures),
      rows: this.rows,
      ...(opacity < 1 && { opacity }),
      ...(tint.some((value) => value < 255) && { tint: hexOf(tint) }),
      ...(offset.some(Boolean) && { offset: offset.map((pixels) => Math.round(pixels) || 0) }),
    };
  }

  /** Gives the cell's glyph in the scenery. */
  private put(cell: number, tile: Tile): string {
    const { layer, placer, pictures } = this;
    const picture = (): Table => (layer.isVisible ? tile.picture() : CLEAR_PICTURE);
    const found = this.known.get(tile) ?? {
      parts: placer.partsOf(tile, layer.entry, picture, this.depth),
      glyphs: new Map(),
    };
    this.known.set(tile, found);
    const kind = placer.put(cell, found.parts);
    const isDrawnByNode = found.parts.some((part) => !part.kind);
    if (isDrawnByNode || (!layer.isVisible && !kind)) return " ";
    if (!found.glyphs.has(kind)) {
      if (pictures.size === MOST_GLYPHS)
        throw layer.entry.error(`past the limit of ${grouped(MOST_GLYPHS)} different tiles in a layer`);
      found.glyphs.set(kind, glyphNumber(pictures.size));
      pictures.set(glyphNumber(pictures.size), { ...picture(), ...(kind && { for: kind }) });
    }
    return found.glyphs.get(kind) as string;
  }
}
