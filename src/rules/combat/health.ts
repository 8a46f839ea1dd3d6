import { defineComponent } from "../../ecs/component.ts";
import { float, withHelp } from "../../ecs/fields.ts";
import type { CoreWorld } from "../../tree/core.ts";
import type { Node } from "../../tree/nodes/node.ts";

/** A fighter's hit points, a cracked wall's strength or a hero's lives. It starts full. */
export const Health = defineComponent(
  "health",
  {
    current: withHelp(float(100, { min: 0 }), "The health that it starts with. At 0 it is defeated.", "points"),
    max: withHelp(float(100, { min: 0 }), "Its full health.", "points"),
  },
  { defaults: ({ max }) => ({ current: max }) },
);

/** Damage that the `combat` system has yet to deal. */
export const Hit = defineComponent("hit", { amount: float() });

/** @internal Adds to the damage that an entity has yet to take. */
export function addHit(world: CoreWorld, entity: number, amount: number): void {
  const hits = world.store(Hit);
  hits.add(entity, { amount: hits.fields.amount.data[entity] + amount });
}

/** Lowers a node's health, not below 0. It emits `damaged`, then `defeated` if this blow took the last of it. */
export function hurt(node: Node, amount: number): void {
  const health = node.get(Health);
  const before = health.current;
  health.current = Math.max(before - amount, 0);
  const defeated = before > 0 && health.current === 0;
  node.signal("damaged").emit(amount);
  if (defeated && !node.isFreed) node.signal("defeated").emit(node.name);
}
