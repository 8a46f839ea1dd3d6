// A node that is removed from the tree stays alive, but is off the board and in no group or query until it is added
// again.

import { defineComponent } from "../../ecs/component.ts";
import { flag, int } from "../../ecs/fields.ts";
import type { World } from "../../ecs/world.ts";
import type { Node } from "./node.ts";

/** Keeps the cell that the node will come back to, if it has one. */
export const Removed = defineComponent("node:removed", {
  isPlaced: flag(),
  x: int(),
  y: int(),
});

export const anyRemoved = (world: World): boolean => world.store(Removed).count > 0;

export const isRemoved = (world: World, id: number): boolean => anyRemoved(world) && world.store(Removed).has(id);

export const withoutRemoved = <T extends Node>(world: World, nodes: readonly T[]): readonly T[] =>
  anyRemoved(world) ? nodes.filter((node) => !isRemoved(world, node.$entity)) : nodes;

export function markRemoved(world: World, id: number): void {
  const { position } = world;
  world.store(Removed).add(id, position.has(id) ? { isPlaced: true, ...position.values(id) } : {});
  position.remove(id);
}

export function restoreRemoved(world: World, id: number): void {
  const removed = world.store(Removed);
  const { isPlaced, x, y } = removed.view(id);
  if (isPlaced) world.position.add(id, { x, y });
  removed.remove(id);
}
