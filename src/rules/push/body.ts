import { defineComponent } from "../../ecs/component.ts";
import { text, withHelp } from "../../ecs/fields.ts";
import { type CoreWorld, coreOf, entityOf } from "../../tree/core.ts";
import type { Node } from "../../tree/nodes/node.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { Pushable } from "./pushable.ts";

/** One cell of a body that moves as one: the nodes with the same `name`. */
export const RigidBody = defineComponent("rigidBody", {
  name: withHelp(text(), "Parts with the same name move as one."),
});

/** The entities that move with `entity`, itself included. */
export function partsOf(world: CoreWorld, entity: number): readonly number[] {
  const { name } = world.store(RigidBody).fields;
  return name.data[entity] === 0 ? [entity] : name.find(name.data[entity]);
}

/** @internal Whether `entity` is the first part of its body that `isSteered`. A body steps once, with that part. */
export function leadsBody(world: CoreWorld, entity: number, isSteered: (part: number) => boolean): boolean {
  return partsOf(world, entity).find(isSteered) === entity;
}

/** The nodes that move with `node`, itself included, oldest first. */
export function bodyOf(node: Node): Node[] {
  const { world } = coreOf(node.tree);
  return partsOf(world, entityOf(node)).map((part) => world.nodeOf(part));
}

/** Makes one body of these nodes, and of no others. */
export function joinBody(nodes: readonly Node[]): void {
  if (nodes.length === 0) return;
  const taken = new Set(nodes[0].tree.query(RigidBody).map((part) => part.get(RigidBody).name));
  let number = 1;
  while (taken.has(`body ${number}`)) number++;
  for (const node of nodes) node.add(RigidBody, { name: `body ${number}` });
}

/** As a level starts: parts without a name make one body where they touch and are alike. */
export function joinTouchingParts(tree: SceneTree): void {
  const { world } = coreOf(tree);
  const { grid } = world;
  const bodies = world.store(RigidBody);
  const { kind } = world.store(Pushable).fields;
  const isLoose = (part: number): boolean => part !== 0 && bodies.fields.name.data[part] === 0;
  const areAlike = (a: number, b: number): boolean =>
    kind.data[a] === kind.data[b] && world.nodeOf(a).look === world.nodeOf(b).look;
  for (const first of world.query(RigidBody).ids) {
    const cell = grid.cellOf[first];
    if (!isLoose(first) || cell === 0) continue;
    const name = `${grid.xOf(cell)},${grid.yOf(cell)}`;
    const parts = [first];
    bodies.add(first, { name });
    for (const part of parts)
      for (const step of grid.steps) {
        const other = grid.find(grid.cellOf[part] + step, bodies);
        if (!isLoose(other) || !areAlike(part, other)) continue;
        bodies.add(other, { name });
        parts.push(other);
      }
  }
}
