import { Look } from "../ecs/builtin.ts";
import { fogOf, UNSEEN, VISIBLE } from "../rules/sight/fog.ts";
import type { Scene } from "../scene/scene.ts";
import type { Appearance } from "../scene/schema.ts";
import type { SceneTree } from "../tree/tree.ts";
import { layersOf } from "./layers.ts";
import { withSpriteColours } from "./pixel/art/text-colours.ts";

/** A node or a tile as a front end draws it. */
export interface Sprite {
  /** 0 for a tile or for scenery. */
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly layer: number;
  /** For a tile: its place among the layers of tiles. */
  readonly tileLayer?: number;
  /** Its character in rows of text, which is all that a scene without art has. */
  readonly glyph: string;
  /** The name of its look. Walls that share one are drawn joined. */
  readonly lookName: string;
  readonly appearance: Appearance;
  /** Whether it is a solid tile. */
  readonly isSolid?: boolean;
  /** Whether it lies in the fog, where the player only remembers it. */
  readonly remembered?: boolean;
}

/** The look that is drawn under everything, if a scene has it. */
export const FLOOR_LOOK = "floor";

/** All that shows in a cell, from the bottom up, in colours for text. Nothing shows outside the board. */
export function spritesAt(scene: Scene, tree: SceneTree, x: number, y: number): Sprite[] {
  const sight = fogOf(tree)?.at(x, y) ?? VISIBLE;
  if (sight === UNSEEN || !tree.board.contains({ x, y })) return [];
  const flat = layersOf(scene, tree).flatMap((layer): Sprite[] => {
    const patch = layer.at(x, y);
    // A cell of text shows only one thing, so roofs and shadows are skipped.
    return patch
      ? [
          {
            ...patch,
            id: 0,
            x,
            y,
            layer: patch.glyph ? layer.z : -Infinity,
            tileLayer: layer.index,
            glyph: patch.glyph || " ",
          },
        ]
      : [];
  });
  return [...flat, ...nodesAt(scene, tree, x, y)]
    .sort((a, b) => a.layer - b.layer || 0)
    .map((sprite) => ({
      ...sprite,
      remembered: sight !== VISIBLE,
      appearance: asText(scene, sprite),
    }));
}

function asText(scene: Scene, { glyph, appearance }: Sprite): Appearance {
  const coloured = withSpriteColours(scene, appearance);
  // A bush or a fence has no glyph, and does not fill its cell, so its colour alone would not show.
  return glyph === " " && coloured !== appearance && !coloured.background && coloured.color
    ? { ...coloured, text: coloured.text ?? "░░" }
    : coloured;
}

/** Whether the fog, if there is one, lets a node be seen. */
export const isShown = (tree: SceneTree, id: number): boolean => fogOf(tree)?.shows(id) !== false;

/** The nodes that show in a cell, from the bottom up. */
export function nodesAt(scene: Scene, tree: SceneTree, x: number, y: number): Sprite[] {
  const { grid } = tree.world;
  const looks = tree.world.store(Look);
  const sprites: Sprite[] = [];
  for (const id of grid.occupants(grid.cellAt(x, y))) {
    if (!looks.has(id) || !isShown(tree, id)) continue;
    const appearance = scene.looks.appearanceOf(tree, id);
    if (appearance.hidden) continue;
    const glyph = scene.looks.glyphOf(tree, id, appearance);
    const lookName = looks.fields.name.get(id) as string;
    sprites.push({ id, x, y, layer: looks.fields.layer.data[id], glyph, lookName, appearance });
  }
  return sprites.sort((a, b) => a.layer - b.layer);
}
