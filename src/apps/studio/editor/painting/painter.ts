import { valueAt } from "../../../../scene/edit/data.ts";
import { isObject, type JsonObject, type Path } from "../../../../scene/json/document.ts";
import { type Glyphs, keyOf, layerOf, NODES, type Part } from "./glyphs.ts";

interface PainterOptions {
  /** The one layer that changes. Without it, a glyph takes the whole cell. */
  readonly layer?: number;
  /** Whether the legend can gain glyphs. */
  readonly mayAdd?: boolean;
}

/** Works out a cell's glyph after something is added to it or removed. Each edit uses a new one. */
export class Painter {
  /** New entries for the legend: a map has one glyph to a cell, so each mix of layers needs its own. */
  readonly added: JsonObject = {};
  /** The paths in the scene of what those entries are made of. */
  readonly needs: Path[] = [];
  /** What a cell should have held, and no glyph stands for. */
  missingMix: string | undefined;
  private readonly mixes = new Map<string, readonly Part[]>();

  constructor(
    readonly glyphs: Glyphs,
    private readonly options: PainterOptions = {},
  ) {}

  /** `glyph` laid on `old`: both, where the legend has a glyph for that, as for a box on a goal. */
  over(old: string, glyph: string): string {
    const parts = this.partsOf(glyph).filter((part) => this.changes(part));
    const [part] = parts;
    const held = this.partsOf(old);
    if (parts.length === 1 && held.includes(part)) return old;
    const kept = held.filter((other) => layerOf(other) === NODES || layerOf(other) !== layerOf(part ?? ""));
    const joined = parts.length === 1 ? this.find([...kept, part]) : undefined;
    if (joined !== undefined || this.options.layer !== undefined) return joined ?? this.instead(old, glyph);
    const pairs = parts.length === 1 ? kept.map((other) => this.find([other, part])) : [];
    return pairs.find((pair) => pair !== undefined) ?? glyph;
  }

  /** `glyph` in place of all that `old` has on the painted layer. */
  instead(old: string, glyph: string): string {
    if (this.options.layer === undefined) return glyph;
    const parts = [
      ...this.partsOf(old).filter((part) => !this.changes(part)),
      ...this.partsOf(glyph).filter((part) => this.changes(part)),
    ];
    const mixed = this.mix(parts);
    if (mixed === undefined) this.missingMix = parts.map((part) => this.titleOf(part)).join(" + ");
    return mixed ?? old;
  }

  /** What is left of a cell without the parts that `isGone`. */
  without(glyph: string, isGone: (part: Part) => boolean): string {
    const parts = this.partsOf(glyph);
    const kept = parts.filter((part) => !isGone(part));
    if (kept.length === parts.length) return glyph;
    const hasTiles = kept.some((part) => layerOf(part) !== NODES);
    return (hasTiles ? this.mix(kept) : this.find(kept)) ?? this.find(kept.slice(0, 1)) ?? this.glyphs.floor;
  }

  /** The part of a cell that stays put. */
  scenery(glyph: string): string {
    return this.without(glyph, (part) => this.glyphs.moves(part));
  }

  partsOf(glyph: string): readonly Part[] {
    return this.mixes.get(glyph) ?? this.glyphs.partsOf(glyph);
  }

  changes(part: Part): boolean {
    return this.options.layer === undefined || layerOf(part) === this.options.layer;
  }

  private titleOf(part: Part): string {
    return typeof part === "string" ? this.glyphs.titleOf(part) : part.title;
  }

  private find(parts: readonly Part[]): string | undefined {
    return this.glyphs.find(parts) ?? [...this.mixes].find(([, mixed]) => keyOf(mixed) === keyOf(parts))?.[0];
  }

  private mix(parts: readonly Part[]): string | undefined {
    const { glyphs } = this;
    const nodes = parts.filter((part) => typeof part === "string");
    const kinds = parts.filter((part) => typeof part !== "string");
    // A node's own entry may bring a tile. Another tile can cover that one, but nothing can leave it out.
    const isCovered = (part: Part): boolean =>
      layerOf(part) === NODES || kinds.some(({ layer }) => layer === layerOf(part));
    const isSingle = (node: string): boolean => isObject(valueAt(glyphs.scene.data, glyphs.pathOf(node)));
    const found = this.find(parts);
    if (found !== undefined || !this.options.mayAdd) return found;
    if (!nodes.every((node) => isSingle(node) && glyphs.partsOf(node).every(isCovered))) return undefined;
    const glyph = glyphs.spare("", Object.keys(this.added).join(""));
    const tiles = { tile: kinds.toSorted((a, b) => a.layer - b.layer).map(({ name }) => name) };
    this.added[glyph] = nodes.length === 0 ? tiles : [...nodes, ...(kinds.length > 0 ? [tiles] : [])];
    this.mixes.set(glyph, parts);
    this.needs.push(...parts.map((part) => glyphs.pathOf(part)));
    return glyph;
  }
}
