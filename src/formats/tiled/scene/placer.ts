import type { Place, Problem } from "../../../base/errors.ts";
import { quote, suggest } from "../../../base/wording.ts";
import type { Entry, Table } from "../entry.ts";
import type { Area } from "../layers.ts";
import type { MapObject } from "../objects.ts";
import type { Tile } from "../tilesets.ts";
import type { Classes, Meaning } from "./classes.ts";
import type { LegendWriter, Model } from "./legend.ts";

/** One thing that a tile or an object puts in a cell: a kind of tile, or else a node. */
export interface Part {
  readonly glyph: string;
  readonly kind?: string;
}

/** Nodes with one of these go about, so they keep their own layer. */
const MOVING = ["controlled", "mover", "pushable", "script"];

/** Fills a board with what the classes of tiles and objects stand for. It takes them from the top down. */
export class Placer {
  /** The kinds of tile that the map itself declares. */
  readonly kinds = new Map<string, Table>();
  /** Each mistake once, by its message. */
  readonly problems = new Map<string, Problem>();
  hasNodes = false;
  /** The glyphs in each cell, from the bottom up. */
  private readonly cells: string[];
  /** By glyph, the game's layer that a kind of tile lies in. */
  private readonly kindLayers = new Map<string, unknown>();

  constructor(
    private readonly classes: Classes,
    private readonly legend: LegendWriter,
    private readonly board: Area,
  ) {
    this.cells = Array(board.width * board.height).fill("");
  }

  /** Its top node gets `picture`. With a `depth`, nodes that stay put are drawn that low, under the layers above. */
  partsOf(tile: Tile, layer: Entry, picture: () => Table, depth: number | undefined): Part[] {
    const { solid, ...properties } = tile.properties;
    const isSolid = String(solid) === "true";
    const className = tile.className || (layer.text("class") && layer.className) || (isSolid ? "solid" : "");
    if (!className) return [];
    if (!this.classes.find(className) && (this.classes.isEmpty || solid !== undefined)) {
      const kind = this.kinds.get(className) ?? {
        layer: `${layer.text("name")} (Tiled)`,
        solid: isSolid,
        data: properties,
      };
      this.kinds.set(className, kind);
      return [this.partOfKind({ kind: className, layer: kind.layer })];
    }
    const place = tile.className ? tile.place : () => layer.place();
    return this.partsOfClass(className, place, (node, isTop) => {
      const isLow = depth !== undefined && !MOVING.some((key) => key in node);
      return { properties: isTop ? properties : {}, look: { ...(isTop && picture()), ...(isLow && { layer: depth }) } };
    });
  }

  /** Lays parts under what a cell holds, where their layer has room. Gives the top kind among them that it now has. */
  put(cell: number, parts: readonly Part[]): string | undefined {
    const { cells, kindLayers } = this;
    let held: string | undefined;
    for (let index = parts.length - 1; index >= 0; index--) {
      const { glyph, kind } = parts[index];
      const rival =
        kind && cells[cell] && [...cells[cell]].find((other) => kindLayers.get(other) === kindLayers.get(glyph));
      if (!rival) cells[cell] = glyph + cells[cell];
      if (!rival || rival === glyph) held ??= kind;
    }
    return held;
  }

  putObject({ className, name, properties, tile, corners, place }: MapObject): void {
    const { x: left, y: top, width, height } = this.board;
    const [first, last = first] = corners.map(([x, y]) => [x - left, y - top]);
    const parts = this.partsOfClass(className, place, (node, isTop) => {
      const { sprite, frames, join } = this.legend.lookOf(node);
      return isTop
        ? { name, properties, look: (sprite ?? frames ?? join) ? undefined : tile?.picture() }
        : { properties: {} };
    });
    if (!(first[0] >= 0 && first[0] < width && first[1] >= 0 && first[1] < height)) {
      this.report(`this ${quote(className)} lies outside the map's tiles; move it onto them`, place());
      return;
    }
    // A node is made once, and a kind of tile fills the rectangle.
    const far = parts.every(({ kind }) => kind) ? last : first;
    const [[fromX, toX], [fromY, toY]] = [width, height].map((size, axis) => [
      Math.max(0, Math.min(first[axis], far[axis])),
      Math.min(size - 1, Math.max(first[axis], far[axis])),
    ]);
    for (let y = fromY; y <= toY; y++) for (let x = fromX; x <= toX; x++) this.put(y * width + x, parts);
  }

  /** The scene's `map`. */
  rows(): string[] {
    const { width, height } = this.board;
    const glyphs = new Map([...new Set(this.cells)].map((members) => [members, this.legend.ofCell(members)]));
    const rowAt = (y: number) => this.cells.slice(y * width, (y + 1) * width).map((members) => glyphs.get(members));
    return Array.from({ length: height }, (_, y) => rowAt(y).join(""));
  }

  /** A legend's stack makes several nodes, and `detailsOf` is told which is the top one. */
  private partsOfClass(
    className: string,
    place: () => Place,
    detailsOf: (node: Table, isTop: boolean) => Omit<Model, "className" | "place">,
  ): Part[] {
    const meanings = this.classes.find(className);
    if (!meanings) {
      this.report(
        `the game has no prefab or kind of tile ${quote(className)}; ${suggest(className, this.classes.names)}`,
        place(),
      );
      return [];
    }
    const top = meanings.findLast((meaning) => "node" in meaning);
    this.hasNodes ||= top !== undefined;
    return meanings.map((meaning) =>
      "kind" in meaning
        ? this.partOfKind(meaning)
        : { glyph: this.legend.ofNode(meaning, { className, place, ...detailsOf(meaning.node, meaning === top) }) },
    );
  }

  private partOfKind(meaning: Extract<Meaning, { kind: string }>): Part {
    const glyph = this.legend.ofKind(meaning);
    this.kindLayers.set(glyph, meaning.layer);
    return { glyph, kind: meaning.kind };
  }

  private report(message: string, place: Place): void {
    if (!this.problems.has(message)) this.problems.set(message, { ...place, message });
  }
}
