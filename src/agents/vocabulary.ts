import { Goal, Pushable } from "../rules/push/pushable.ts";
import type { Scene } from "../scene/scene.ts";

/** The codes of the first layer. A cell outside the level, or one that was never seen, holds 0 in every layer. */
export const [REMEMBERED_CELL, SEEN_CELL] = [1, 2];

/** The codes of one look. Each is followed by one for each of the look's variants. */
export interface LookCodes {
  readonly plain: number;
  readonly hasVariants: boolean;
  readonly isHidden: boolean;
  /** Where the legend gives the look to several glyphs, as to stones from A to Z. */
  readonly byGlyph: Map<string, number>;
}

/**
 * Numbers all that can be in a cell, and the layers that it can be in. It follows from the scenes alone, never from
 * play, so that every process of a trainer numbers them alike.
 */
export class Vocabulary {
  readonly kinds = ["", "remembered", "seen"];
  readonly layers = ["sight"];
  readonly tileLayers = new Map<string, number>();
  readonly tiles = new Map<string, number>();
  readonly looks = new Map<string, LookCodes>();
  /** By the kind of stone that a scene's `target` wants there. */
  readonly targets = new Map<string, number>();
  readonly targetLayer: number;
  private readonly lookLayers: number[];
  private readonly firstLookLayer: number;

  constructor(scenes: readonly Scene[]) {
    const lookLayers = new Set<number>();
    for (const scene of scenes) {
      this.addTiles(scene);
      this.addTargets(scene);
      this.addLooks(scene, lookLayers);
    }
    this.targetLayer = this.targets.size > 0 ? this.layers.push("target") - 1 : -1;
    this.lookLayers = [...lookLayers].sort((a, b) => a - b);
    this.firstLookLayer = this.layers.length;
    this.layers.push(...this.lookLayers.map((layer) => `nodes ${layer}`));
  }

  /** The layer of a node whose look lies at `height`. */
  layerOfLook(height: number): number {
    let index = this.lookLayers.length - 1;
    while (index > 0 && this.lookLayers[index] > height) index--;
    return this.firstLookLayer + index;
  }

  private addKind(name: string, variants: readonly string[] = []): number {
    const code = this.kinds.length;
    this.kinds.push(name, ...variants.map((test) => `${name} (${test})`));
    return code;
  }

  private addTiles({ tileSet }: Scene): void {
    for (const { name } of tileSet.layers)
      if (!this.tileLayers.has(name)) this.tileLayers.set(name, this.layers.push(name) - 1);
    for (const { name } of tileSet.kinds) if (!this.tiles.has(name)) this.tiles.set(name, this.addKind(name));
  }

  private addTargets(scene: Scene): void {
    for (const glyph of scene.target ? scene.legend.entries.keys() : []) {
      const stone = scene.glyphValues(glyph, Pushable.name);
      const kind = String(stone?.kind ?? Goal.fields.kind.initial);
      if (stone && !this.targets.has(kind)) this.targets.set(kind, this.addKind(`target ${kind}`.trim()));
    }
  }

  private addLooks(scene: Scene, layers: Set<number>): void {
    const glyphs = new Map<string, Set<string>>();
    const isOwn = (glyph: string, members: readonly string[]): boolean => members.length === 1 && members[0] === glyph;
    for (const [glyph, { templates, members }] of scene.legend.entries)
      for (const { look } of isOwn(glyph, members) ? templates : [])
        if (look) glyphs.set(look.name, (glyphs.get(look.name) ?? new Set()).add(glyph));
    for (const { look } of scene.templates) if (look) layers.add(look.layer);
    // Without a node that has a look, the looks are those of tiles.
    if (layers.size === 0) return;
    for (const [name, variants] of [["", []] as const, ...scene.looks.variantTests]) {
      const codes = this.looks.get(name) ?? {
        plain: this.addKind(name || "node", variants),
        hasVariants: variants.length > 0,
        isHidden: scene.looks.named(name).hidden === true,
        byGlyph: new Map(),
      };
      this.looks.set(name, codes);
      const own = glyphs.get(name) ?? new Set();
      if (name && own.size < 2) continue;
      for (const glyph of own)
        if (!codes.byGlyph.has(glyph)) codes.byGlyph.set(glyph, this.addKind(`${name} ${glyph}`.trim(), variants));
    }
  }
}
