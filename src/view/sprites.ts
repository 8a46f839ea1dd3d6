import { Look } from "../ecs/builtin.ts";
import type { Scene } from "../scene/scene.ts";
import type { Appearance } from "../scene/schema.ts";
import type { SceneTree } from "../tree/tree.ts";

/** A node as a front end draws it. */
export interface Sprite {
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly layer: number;
  /** Its character in rows of text, which is all that a scene without art has. */
  readonly glyph: string;
  /** The name of its look. Walls that share one are drawn joined. */
  readonly lookName: string;
  readonly appearance: Appearance;
}

/** The look that is drawn under everything, if a scene has it. */
export const FLOOR_LOOK = "floor";

/** What shows in a cell, from the bottom up. Nothing shows outside the board. */
export function spritesAt(scene: Scene, tree: SceneTree, x: number, y: number): Sprite[] {
  const { grid } = tree.world;
  const looks = tree.world.store(Look);
  const sprites: Sprite[] = [];
  for (const id of grid.occupants(grid.cellAt(x, y))) {
    if (!looks.has(id)) continue;
    const appearance = scene.looks.appearanceOf(tree, id);
    if (appearance.hidden) continue;
    const glyph = scene.looks.glyphOf(tree, id, appearance);
    const lookName = looks.fields.name.get(id) as string;
    sprites.push({ id, x, y, layer: looks.fields.layer.data[id], glyph, lookName, appearance });
  }
  return sprites.sort((a, b) => a.layer - b.layer);
}
