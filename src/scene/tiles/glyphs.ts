import { quote } from "../../base/wording.ts";
import type { TileKind, TileSet } from "../../tree/tiles/tile-set.ts";
import type { SceneTree } from "../../tree/tree.ts";
import type { Looks } from "../art/looks.ts";
import type { Path } from "../json/document.ts";
import type { Report } from "../json/shapes.ts";
import type { LegendEntry } from "../legend.ts";

/** The kinds that a legend's entry at `path` names under "tile", where "$glyph" stands for its glyph. */
export function kindsOf(names: unknown, glyph: string, set: TileSet, path: Path, report: Report): TileKind[] {
  const kinds: TileKind[] = [];
  for (const given of [names].flat().map(String)) {
    const name = given.replaceAll("$glyph", () => glyph).replaceAll("$GLYPH", () => glyph.toUpperCase());
    const kind = set.find(name);
    const rival = kinds.find(({ layer }) => layer === kind?.layer);
    if (!kind) report([...path, "tile"], set.explainMissing(name));
    else if (!rival) kinds.push(kind);
    else report([...path, "tile"], `${quote(rival.name)} and ${quote(name)} share a layer, so a cell holds only one`);
  }
  return kinds;
}

/** Which glyph of a legend stands for the tiles of a cell, with or without nodes on them. */
export class TileGlyphs {
  private readonly byContent = new Map<string, string>();

  /** A kind whose look has no glyph gets the legend's glyph that places it on top of the fewest other tiles. */
  constructor(
    entries: ReadonlyMap<string, LegendEntry>,
    private readonly set: TileSet,
    looks: Looks,
  ) {
    const placing = [...entries].filter(([, { kinds }]) => kinds.length > 0);
    for (const [glyph, { kinds, members }] of placing) {
      const nodes = members.filter((member) => entries.get(member)?.templates.length);
      const key = this.keyOf(nodes, kinds);
      if (!this.byContent.has(key)) this.byContent.set(key, glyph);
    }
    for (const [glyph, { kinds, templates }] of placing.sort(([, a], [, b]) => a.kinds.length - b.kinds.length)) {
      const top = kinds.reduce((a, b) => (b.layer >= a.layer ? b : a));
      if (templates.length === 0 && !looks.named(top.look).hidden) top.glyph ||= glyph;
    }
  }

  /**
   * The glyph of a cell with these nodes, or undefined if a node's own glyph should show. `topLayer` is the highest
   * node's.
   */
  at({ tiles }: SceneTree, cell: number, nodes: readonly string[], topLayer: number): string | undefined {
    const kinds = tiles.kindsAt(cell);
    if (kinds.length === 0) return undefined;
    const exact = this.exactly(nodes, kinds);
    for (let index = tiles.columns.length - 1; !exact && index >= 0 && this.set.layers[index].z > topLayer; index--) {
      const glyph = this.set.kinds[tiles.columns[index].data[cell] - 1]?.glyph;
      if (glyph) return glyph;
    }
    return exact;
  }

  /** The glyph that places just these nodes, given by their glyphs, and these tiles. */
  exactly(nodes: readonly string[], kinds: readonly TileKind[]): string | undefined {
    return this.byContent.get(this.keyOf(nodes, kinds));
  }

  private keyOf(nodes: readonly string[], kinds: readonly TileKind[]): string {
    const placed = kinds.filter(({ layer, number }) => this.set.layers[layer].fill !== number);
    return `${placed.map(({ number }) => number).sort()} ${nodes.toSorted().join("")}`;
  }
}
