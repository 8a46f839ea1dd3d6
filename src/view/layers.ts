// What lies flat on the board: the world's layers of tiles, and the scene's scenery.

import type { SceneryData } from "../scene/art/pixel-schema.ts";
import type { Scene } from "../scene/scene.ts";
import type { Appearance } from "../scene/schema.ts";
import type { TileKind } from "../tree/tiles/tile-set.ts";
import type { SceneTree } from "../tree/tree.ts";

/** What a layer has in a cell. Equal ones are the same object. */
export interface Patch {
  readonly lookName: string;
  /** Empty for scenery that stands for no tile. */
  readonly glyph: string;
  readonly appearance: Appearance;
  readonly isSolid: boolean;
}

export interface Layer extends Pick<SceneryData, "opacity" | "tint" | "offset" | "order"> {
  /** It lies under the nodes whose look has this layer or a higher one. */
  readonly z: number;
  /** Its place among the layers of tiles; -1 for scenery. */
  readonly index: number;
  /** All that `at` can give. */
  readonly patches: readonly Patch[];
  at(x: number, y: number): Patch | undefined;
}

const layersOfTree = new WeakMap<SceneTree, readonly Layer[]>();

/** From the bottom up. They read the tree whenever they are asked. */
export function layersOf(scene: Scene, tree: SceneTree): readonly Layer[] {
  const layers = layersOfTree.get(tree) ?? compile(scene, tree);
  layersOfTree.set(tree, layers);
  return layers;
}

function compile(scene: Scene, tree: SceneTree): Layer[] {
  const scenery = (scene.data.scenery ?? []).map((data) => new SceneryLayer(data, scene, tree));
  const standIns = scenery.filter(({ kinds }) => kinds.size > 0);
  const patches = scene.tileSet.kinds.map((kind) => patchOf(scene, kind));
  const tiles = scene.tileSet.layers.map(({ z, opacity }, index): Layer => {
    const at = (x: number, y: number): Patch | undefined => {
      const number = tree.tiles.columns[index].data[tree.world.grid.cellAt(x, y)];
      if (number === 0 || patches[number - 1].appearance.hidden) return undefined;
      return standIns.some((layer) => layer.kindAt(x, y) === number) ? undefined : patches[number - 1];
    };
    return { z, index, opacity, patches, at };
  });
  return [...scenery, ...tiles].sort((a, b) => a.z - b.z);
}

function patchOf({ looks }: Scene, { name, look, glyph, solid }: TileKind): Patch {
  return { lookName: look || name, glyph: glyph || " ", appearance: looks.named(look), isSolid: solid };
}

class SceneryLayer implements Layer {
  readonly z: number;
  readonly index = -1;
  readonly opacity: Layer["opacity"];
  readonly tint: Layer["tint"];
  readonly offset: Layer["offset"];
  readonly order: Layer["order"];
  /** By glyph: the number of the kind of tile that a picture stands in for. */
  readonly kinds = new Map<string, number>();
  private readonly byGlyph = new Map<string, Patch>();
  private readonly rows: readonly string[];

  constructor(
    { pictures, rows, layer = 0, opacity, tint, offset, order }: SceneryData,
    scene: Scene,
    private readonly tree: SceneTree,
  ) {
    [this.rows, this.z, this.opacity, this.tint, this.offset, this.order] = [rows, layer, opacity, tint, offset, order];
    for (const [glyph, { for: name, ...picture }] of Object.entries(pictures)) {
      const kind = name === undefined ? undefined : scene.tileSet.find(name);
      const patch = kind ? patchOf(scene, kind) : { lookName: "", glyph: "", appearance: {}, isSolid: false };
      const { text, largeText, color, background, joined } = patch.appearance as Appearance;
      this.byGlyph.set(glyph, { ...patch, appearance: { text, largeText, color, background, joined, ...picture } });
      if (kind) this.kinds.set(glyph, kind.number);
    }
  }

  get patches(): Patch[] {
    return [...this.byGlyph.values()];
  }

  kindAt(x: number, y: number): number | undefined {
    return this.kinds.get(this.rows[y]?.[x]);
  }

  at(x: number, y: number): Patch | undefined {
    const { tiles, world } = this.tree;
    const kind = this.kindAt(x, y);
    if (kind && !tiles.columns.some(({ data }) => data[world.grid.cellAt(x, y)] === kind)) return undefined;
    return this.byGlyph.get(this.rows[y]?.[x]);
  }
}
