import { quote } from "../base/wording.ts";
import { Look } from "../ecs/builtin.ts";
import type { TileKind, TileSet } from "../tree/tiles/tile-set.ts";
import type { SceneTree } from "../tree/tree.ts";
import type { Looks } from "./art/looks.ts";
import type { Path } from "./json/document.ts";
import type { Report } from "./json/shapes.ts";
import type { NodeData, SceneData } from "./schema.ts";
import { placesTiles, type Template, type TemplateCompiler } from "./templates.ts";
import { kindsOf, TileGlyphs } from "./tiles/glyphs.ts";

type EntryData = NonNullable<SceneData["legend"]>[string];

/** What one glyph of a map stands for. */
export interface LegendEntry {
  /** Its name in messages and in the editor's palette. */
  readonly title: string;
  readonly templates: readonly Template[];
  /** The tiles that it places. */
  readonly kinds: readonly TileKind[];
  /** The glyphs that it is made of; its own, unless the legend lists others. */
  readonly members: readonly string[];
  /** How many times it may occur in a map. */
  readonly counts: readonly number[] | undefined;
}

const LONGEST_RANGE = 256;

/** The glyphs of a key: one, or a range such as "A-Z". */
function glyphsOf(key: string): string[] {
  if (key.length === 1) return [key];
  const length = key.length === 3 && key[1] === "-" ? key.charCodeAt(2) - key.charCodeAt(0) + 1 : 0;
  if (length > LONGEST_RANGE) return [];
  return Array.from({ length }, (_, index) => String.fromCharCode(key.charCodeAt(0) + index));
}

const combination = (glyphs: readonly string[]): string => glyphs.toSorted().join("");

function withoutTiles(entry: NodeData): NodeData {
  const { tile, ...node } = entry;
  return placesTiles(tile) ? node : entry;
}

const NO_KINDS: LegendEntry["kinds"] = [];

/** A further glyph of a range. A map uses few of them, so each is compiled when first needed. */
class RangeEntry implements LegendEntry {
  readonly title: string;
  readonly kinds = NO_KINDS;
  readonly counts: LegendEntry["counts"];
  private compiled: readonly Template[] | undefined;

  constructor(
    first: LegendEntry,
    private readonly node: NodeData,
    private readonly key: string,
    private readonly glyph: string,
    private readonly compiler: TemplateCompiler,
  ) {
    this.title = first.title;
    this.counts = first.counts;
    this.compiled = first.templates.length === 0 ? first.templates : undefined;
  }

  get members(): readonly string[] {
    return [this.glyph];
  }

  get templates(): readonly Template[] {
    this.compiled ??= [this.compiler.compile(this.node, ["legend", this.key], this.glyph)];
    return this.compiled;
  }
}

export class Legend {
  readonly entries = new Map<string, LegendEntry>();
  /** The glyph of a cell with nothing in it. */
  readonly floor: string;
  private readonly combinations = new Map<string, string>();
  private readonly tileGlyphs: TileGlyphs | undefined;

  constructor(
    given: Readonly<Record<string, EntryData>>,
    private readonly compiler: TemplateCompiler,
    private readonly scene: { readonly looks: Looks; readonly tileSet: TileSet },
    private readonly report: Report,
  ) {
    const keys = new Map<string, string>();
    // Ranges first, so that a single glyph overrides its range.
    for (const key of Object.keys(given).sort((a, b) => b.length - a.length)) {
      const glyphs = glyphsOf(key);
      if (glyphs.length === 0)
        report(
          ["legend", key],
          `${quote(key)} is no glyph; use one character (not an emoji), or a range such as "A-Z"`,
        );
      for (const glyph of glyphs) keys.set(glyph, key);
    }
    for (const [glyph, key] of keys) {
      const entry = given[key];
      if (Array.isArray(entry)) continue;
      const first = key.length > 1 && keys.get(key[0]) === key ? this.entries.get(key[0]) : undefined;
      const isLikeFirst = first && !placesTiles(entry.tile) && compiler.acceptsAnyGlyph(entry);
      this.entries.set(
        glyph,
        isLikeFirst ? new RangeEntry(first, entry, key, glyph, compiler) : this.single(entry, ["legend", key], glyph),
      );
    }
    const singles = new Map(this.entries);
    for (const [glyph, key] of keys)
      if (Array.isArray(given[key])) this.entries.set(glyph, this.stack(given[key], ["legend", key], glyph, singles));
    const { tileSet, looks } = scene;
    this.tileGlyphs = tileSet.kinds.length > 0 ? new TileGlyphs(this.entries, tileSet, looks) : undefined;
    const isFloor = (tile: LegendEntry): boolean =>
      !(tile instanceof RangeEntry) && tile.templates.length === 0 && tile.kinds.length === 0;
    this.floor = [...this.entries].find(([, tile]) => isFloor(tile))?.[0] ?? this.tileGlyphs?.exactly([], []) ?? " ";
  }

  /** The glyph that places exactly what is in a cell, or else that of the topmost thing. */
  glyphAt(tree: SceneTree, cell: number): string {
    const { grid } = tree.world;
    const { tileGlyphs } = this;
    if (grid.first[cell] <= 0 && !tileGlyphs) return this.floor;
    const { layer } = tree.world.store(Look).fields;
    const glyphs: string[] = [];
    let top = this.floor;
    let topLayer = -Infinity;
    for (let id = grid.first[cell]; id > 0; id = grid.next[id]) {
      const glyph = this.scene.looks.glyphOf(tree, id);
      if (!glyph) continue;
      glyphs.push(glyph);
      if (layer.data[id] >= topLayer) [top, topLayer] = [glyph, layer.data[id]];
    }
    return tileGlyphs?.at(tree, cell, glyphs, topLayer) || (glyphs.length > 1 && this.combine(glyphs)) || top;
  }

  /** The glyph that the legend has for several things in one cell. */
  combine(glyphs: readonly string[]): string | undefined {
    return this.combinations.get(combination(glyphs));
  }

  private single(entry: NodeData, path: Path, glyph: string): LegendEntry {
    const node = withoutTiles(entry);
    const kinds = node !== entry ? kindsOf(entry.tile, glyph, this.scene.tileSet, path, this.report) : [];
    const hasNode = Object.keys(node).some((key) => key !== "title" && (key !== "count" || node === entry));
    const templates = hasNode ? [this.compiler.compile(node, path, glyph)] : [];
    const unnamed = hasNode ? (templates[0].parts[0]?.[0].name ?? "tile") : kinds.map(({ title }) => title).join(" + ");
    const counts = node.count === undefined ? undefined : [node.count].flat();
    return { title: node.title ?? node.name ?? (unnamed || "floor"), templates, kinds, members: [glyph], counts };
  }

  private stack(
    items: (string | NodeData)[],
    path: Path,
    glyph: string,
    singles: ReadonlyMap<string, LegendEntry>,
  ): LegendEntry {
    const tiles = items.flatMap((item, index) => {
      const tile = typeof item === "string" ? singles.get(item) : this.single(item, [...path, index], glyph);
      if (!tile) this.report([...path, index], `${quote(item as string)} is not a glyph that stands for one node`);
      return tile && tile.templates.length + tile.kinds.length > 0 ? [tile] : [];
    });
    // Tiles that are written in place have no glyph of their own.
    const members = tiles.flatMap((tile) =>
      tile.templates.length === 0 && tile.members[0] === glyph ? [] : tile.members,
    );
    this.combinations.set(combination(members), glyph);
    return {
      title: tiles.map((tile) => tile.title).join(" + ") || "floor",
      templates: tiles.flatMap((tile) => tile.templates),
      kinds: tiles.flatMap((tile) => tile.kinds),
      members,
      counts: undefined,
    };
  }
}
