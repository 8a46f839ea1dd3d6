import { Controlled } from "../rules/common/controlled.ts";
import { Goal, Pushable } from "../rules/push/pushable.ts";
import { Builder } from "../scene/build.ts";
import { Mistakes } from "../scene/mistakes.ts";
import type { Scene } from "../scene/scene.ts";
import { SceneTree } from "../tree/tree.ts";

/** The layout to reach: the scene's `target`, or else its map with a stone on every goal and nothing else that moves. */
export function targetRows(scene: Scene): readonly string[] | undefined {
  if (scene.target) return scene.target;
  const has = (glyph: string, { name }: { name: string }): boolean => scene.glyphValues(glyph, name) !== undefined;
  const filled = [...scene.legend.entries.keys()].find((glyph) => has(glyph, Goal) && has(glyph, Pushable));
  if (filled === undefined) return undefined;
  const settle = (glyph: string): string => {
    if (has(glyph, Goal)) return filled;
    return has(glyph, Pushable) || has(glyph, Controlled) ? scene.legend.floor : glyph;
  };
  return scene.data.map?.map((row) => row.replace(/./gs, settle));
}

/** Builds rows of glyphs into a tree that is never played, so that they can be drawn like any board. */
export function staticTree(scene: Scene, rows: readonly string[]): SceneTree {
  const tree = new SceneTree(scene);
  tree.runner.edit(() => new Builder(scene, tree, new Mistakes(scene.locate)).lay(rows));
  return tree;
}
