// A game without a board has an arena: its nodes that have `bars` stand in rows, so that they can be animated too.

import type { Point } from "../base/direction.ts";
import { Look } from "../ecs/builtin.ts";
import type { Scene } from "../scene/scene.ts";
import type { Appearance } from "../scene/schema.ts";
import type { SceneTree } from "../tree/tree.ts";

export interface Arena {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  /** By entity. They need not be whole cells. */
  readonly places: ReadonlyMap<number, Point>;
}

export const MOST_FIGURES = 100;
const PER_ROW = 4;
/** In cells: the room of one figure, with its name and bars below it and floating text above. */
const ROOM = { width: 2, height: 3, above: 1 };
const LEAST_WIDTH = 6;

export function arenaOf({ scene, tree }: { scene: Scene; tree: SceneTree }): Arena | undefined {
  const { bars } = scene.data;
  if (!bars || tree.board.height > 0) return undefined;
  const nodes = Object.keys(bars).flatMap((group) => tree.getNodesInGroup(group).slice(0, MOST_FIGURES));
  const ids = [...new Set(nodes.map(({ $entity }) => $entity))];
  const width = Math.max(LEAST_WIDTH, ROOM.width * Math.min(ids.length, PER_ROW));
  const places = ids.map((id, index): [number, Point] => {
    const row = Math.floor(index / PER_ROW);
    const inRow = Math.min(PER_ROW, ids.length - row * PER_ROW);
    return [id, { x: (((index % PER_ROW) + 0.5) * width) / inRow - 0.5, y: row * ROOM.height + ROOM.above }];
  });
  return { width, height: ROOM.height * Math.max(1, Math.ceil(ids.length / PER_ROW)), places: new Map(places) };
}

/** A node's look. One that a script made has none, so the look named after its class stands in. */
export function figureLook({ looks }: Scene, tree: SceneTree, id: number): Appearance {
  const { world } = tree;
  if (world.store(Look).has(id)) return looks.appearanceOf(tree, id);
  return looks.named(String(world.identity.fields.script.get(id)).replace(/.*\//, ""));
}
