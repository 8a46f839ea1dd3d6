import { Health } from "../../../../rules/combat/health.ts";
import { Controlled } from "../../../../rules/common/controlled.ts";
import { Mover } from "../../../../rules/common/mover.ts";
import { Wall } from "../../../../rules/common/wall.ts";
import { Goal, Pushable } from "../../../../rules/push/pushable.ts";
import type { Path } from "../../../../scene/json/document.ts";
import type { Scene } from "../../../../scene/scene.ts";
import type { TileKind } from "../../../../tree/tiles/tile-set.ts";

/** One button of the palette: a key of the legend, which may be a range of glyphs. */
interface Swatch {
  readonly key: string;
  readonly title: string;
  readonly glyphs: readonly string[];
}

/** One thing in a cell: a tile, or a node, which is known by its own glyph. */
export type Part = TileKind | string;

/** The layer of all nodes. Those of tiles count from 0. */
export const NODES = -1;

export const layerOf = (part: Part): number => (typeof part === "string" ? NODES : part.layer);

export const keyOf = (parts: readonly Part[]): string =>
  JSON.stringify(parts.map((part) => (typeof part === "string" ? part : part.number)).sort());

/** Letters and signs that read well in a row, and need no backslash in JSON; then the letters of other alphabets. */
const SPARE_GLYPHS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&*+=?@^~:;<>()[]{}|_";
const FIRST_FOREIGN_LETTER = 0x100;

/** What a legend's glyphs mean to someone who draws with them. */
export class Glyphs {
  readonly floor: string;
  readonly wall: string | undefined;
  readonly goal: string | undefined;
  readonly swatches: readonly Swatch[];
  private readonly parts = new Map<string, readonly Part[]>();
  private readonly byParts = new Map<string, string>();

  constructor(readonly scene: Scene) {
    const { entries, floor } = scene.legend;
    const all = [...entries.keys()];
    this.floor = floor;
    for (const glyph of all) this.parts.set(glyph, this.readParts(glyph));
    for (const glyph of [...all.toReversed(), floor]) this.byParts.set(keyOf(this.partsOf(glyph)), glyph);
    const weight = (glyph: string): number => entries.get(glyph)?.templates.flatMap(({ parts }) => parts).length ?? 0;
    const walls = all.filter((glyph) => this.isWall(glyph));
    this.wall = walls.sort((a, b) => this.partsOf(a).length - this.partsOf(b).length || weight(a) - weight(b))[0];
    this.goal = all.find((glyph) => this.has(glyph, Goal) && !this.moves(glyph));
    const keys = Object.keys(scene.data.legend ?? {});
    const isInRange = (key: string, glyph: string): boolean =>
      key.length === 3 && key[0] <= glyph && glyph <= key[2] && !keys.includes(glyph);
    // The floor and the wall first, and what is made of several things last.
    const rank = ({ glyphs: [glyph] }: Swatch): number => (glyph === this.wall ? 0.5 : this.partsOf(glyph).length);
    this.swatches = keys
      .map((key) => ({ key, glyphs: all.filter((glyph) => glyph === key || isInRange(key, glyph)) }))
      .filter(({ glyphs }) => glyphs.length > 0)
      .map((swatch) => ({ ...swatch, title: this.titleOf(swatch.glyphs[0]) }))
      .sort((a, b) => rank(a) - rank(b));
  }

  /** The layers that some glyph paints, from the bottom. */
  get layers(): { layer: number; name: string }[] {
    const used = new Set([...this.parts.values()].flat().map(layerOf));
    const ofTiles = this.scene.tileSet.layers.map(({ name }, layer) => ({ layer, name }));
    return [...ofTiles, { layer: NODES, name: "nodes" }].filter(({ layer }) => used.has(layer));
  }

  titleOf(glyph: string): string {
    return this.scene.legend.entries.get(glyph)?.title ?? (glyph === this.floor ? "floor" : "unknown");
  }

  swatchOf(glyph: string): Swatch | undefined {
    return this.swatches.find(({ glyphs }) => glyphs.includes(glyph));
  }

  /** Without the tiles that fill their layer anyway. A glyph that the legend lacks is a part of its own. */
  partsOf(glyph: string): readonly Part[] {
    return this.parts.get(glyph) ?? (glyph === this.floor ? [] : [glyph]);
  }

  /** Where the scene declares a part. */
  pathOf(part: Part): Path {
    return typeof part === "string" ? ["legend", this.swatchOf(part)?.key ?? part] : ["tiles", part.name];
  }

  /** The glyph that places just these. */
  find(parts: readonly Part[]): string | undefined {
    return this.byParts.get(keyOf(parts));
  }

  /** A glyph that the legend does not use, and neither does `taken`; one of `wishes`, if it can be. */
  spare(wishes = "", taken = ""): string {
    const isFree = (glyph: string): boolean => !this.parts.has(glyph) && !taken.includes(glyph);
    const plain = [...wishes, ...SPARE_GLYPHS].find((glyph) => SPARE_GLYPHS.includes(glyph) && isFree(glyph));
    let code = FIRST_FOREIGN_LETTER;
    while (!isFree(String.fromCharCode(code)) || !/\p{L}/u.test(String.fromCharCode(code))) code++;
    return plain ?? String.fromCharCode(code);
  }

  has(part: Part, { name }: { name: string }): boolean {
    return typeof part === "string" && this.scene.glyphValues(part, name) !== undefined;
  }

  /** A game made of rules has no solid tiles, but calls its wall so. */
  isWall(glyph: string): boolean {
    const isSolid = (part: Part): boolean => typeof part !== "string" && (part.solid || part.name === "wall");
    return (this.has(glyph, Wall) && !this.has(glyph, Health)) || this.partsOf(glyph).some(isSolid);
  }

  moves(part: Part): boolean {
    return [Pushable, Controlled, Mover].some((component) => this.has(part, component));
  }

  /** Whether a map holds one at most, as of the hero. */
  isUnique(part: Part): boolean {
    return typeof part === "string" && Math.max(...(this.scene.legend.entries.get(part)?.counts ?? [])) === 1;
  }

  private readParts(glyph: string): Part[] {
    const { legend, tileSet } = this.scene;
    const { members = [], kinds = [] } = legend.entries.get(glyph) ?? {};
    const topmost = [...new Map(kinds.map((kind) => [kind.layer, kind])).values()];
    return [
      ...topmost.filter(({ layer, number }) => tileSet.layers[layer]?.fill !== number),
      ...members.filter((member) => legend.entries.get(member)?.templates.length),
    ];
  }
}
