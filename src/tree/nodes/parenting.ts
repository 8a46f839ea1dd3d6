// Adding, removing, moving and freeing nodes.

import { GridotError } from "../../base/errors.ts";
import { counted } from "../../base/wording.ts";
import { ROOT } from "../../ecs/builtin.ts";
import type { SceneTree } from "../tree.ts";
import { callMethod, hasMethod } from "./methods.ts";
import type { Node } from "./node.ts";
import { isRemoved, markRemoved } from "./removal.ts";

function assertWritable(...nodes: Node[]): void {
  const { world, handles } = nodes[0].tree;
  for (const node of nodes) {
    if (!handles.owns(node)) throw new GridotError(`${String(node)} is not a node of this game`);
    world.assertWritable(node.$entity);
  }
}

const parentOf = ({ tree, $entity }: Node): number => tree.world.identity.fields.parent.data[$entity];

function assertChild(parent: Node, child: Node): void {
  assertWritable(parent, child);
  if (parentOf(child) !== parent.$entity)
    throw new GridotError(`${child.describe()} is not a child of ${parent.describe()}`);
}

export function addChild(parent: Node, child: Node): void {
  assertWritable(parent, child);
  if (parentOf(child)) throw new GridotError(`${child.describe()} already has a parent; use reparent`);
  const { world, hierarchy, hooks } = parent.tree;
  const id = child.$entity;
  hierarchy.attach(id, parent.$entity);
  if (isRemoved(world, id)) hierarchy.reorder(id, hierarchy.children(parent.$entity).length - 1);
  if (hierarchy.isInTree(id)) hooks.ready(id);
}

export function removeChild(parent: Node, child: Node): void {
  assertChild(parent, child);
  transfer(child, 0);
}

export function reparent(node: Node, parent: Node): void {
  assertWritable(node, parent);
  if (!parentOf(node)) throw new GridotError(`${node.describe()} has no parent yet; use addChild`);
  if (parentOf(node) !== parent.$entity) transfer(node, parent.$entity);
}

function transfer({ tree: { world, hierarchy, hooks }, $entity: id }: Node, parent: number): void {
  hooks.exit(id);
  if (!world.isAlive(id)) return;
  if (parent) world.assertWritable(parent);
  const wasInTree = hierarchy.isInTree(id);
  hierarchy.attach(id, parent);
  if (hierarchy.isInTree(id)) hooks.ready(id, wasInTree);
  else if (wasInTree) for (const each of hierarchy.subtree(id)) markRemoved(world, each);
}

export function moveChild(parent: Node, child: Node, index: number): void {
  assertChild(parent, child);
  const { hierarchy } = parent.tree;
  const { length } = hierarchy.children(parent.$entity);
  if (!(Number.isInteger(index) && index >= -length && index < length))
    throw new GridotError(
      `there is no index ${index} among ${counted(length, "node")}; the first is 0, and the last -1`,
    );
  hierarchy.reorder(child.$entity, index < 0 ? index + length : index);
}

export function free({ tree: { world, hierarchy, hooks, signals }, $entity: id }: Node): void {
  world.assertWritable(id);
  if (id === ROOT) throw new GridotError("the root cannot be freed");
  hooks.exit(id);
  for (const each of hierarchy.subtree(id)) {
    signals.disconnectAll(each);
    world.destroyEntity(each);
  }
}

export function pathOf({ tree: { world, hierarchy }, $entity: id }: Node): string {
  const [top, ...below] = hierarchy.lineage(id);
  const names = below.map((each) => world.identity.fields.name.get(each));
  if (top !== ROOT || names.includes(""))
    throw new GridotError("only a named node under named nodes in the tree has a path");
  return `/${names.join("/")}`;
}

/** Calls a method on each of `nodes` that has it and is in the tree when its turn comes, in the tree's order. */
export function callEach(tree: SceneTree, nodes: readonly Node[], method: string, args: readonly unknown[]): void {
  const { world, hierarchy } = tree;
  for (const node of hierarchy.inTreeOrder(nodes.map(({ $entity }) => $entity)).map(world.nodeOf))
    if (hierarchy.isInTree(node.$entity) && hasMethod(node, method)) callMethod(node, method, args);
}
