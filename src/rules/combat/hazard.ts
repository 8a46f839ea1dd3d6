import { defineComponent } from "../../ecs/component.ts";
import { float, withHelp } from "../../ecs/fields.ts";
import type { CoreStore, CoreWorld } from "../../tree/core.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { isHarmless } from "../maze/ghost.ts";
import { addHit, Health } from "./health.ts";

/** Hurts a node with `health` each time that the two come to share a cell, or one bumps into the other. */
export const Hazard = defineComponent("hazard", {
  damage: withHelp(float(1, { min: 0 }), "What a touch costs a node with health.", "points"),
});

/** @internal Checks for contact on each change of cell, so that two nodes cannot swap cells without touching. */
export function watchContacts({ world, motion }: SceneTree): void {
  const contact = new Contact(world);
  const hazards = world.store(Hazard);
  const arrive = (entity: number, cell: number): void => contact.arrive(entity, cell);
  const update = (): void => {
    motion.onArrival = hazards.count > 0 ? arrive : null;
  };
  hazards.present.listen(update);
  update();
}

/** Turns a touch between a hazard and a node with health into a `hit`. */
export class Contact {
  private readonly hazards: CoreStore<typeof Hazard.fields>;

  constructor(private readonly world: CoreWorld) {
    this.hazards = world.store(Hazard);
  }

  /** `entity` has just come into `cell`, and touches all that is there. */
  arrive(entity: number, cell: number): void {
    const { first, next } = this.world.grid;
    for (let other = first[cell]; other > 0; other = next[other]) if (other !== entity) this.touch(entity, other);
  }

  touch(one: number, other: number): void {
    this.harm(one, other);
    this.harm(other, one);
  }

  private harm(hazard: number, victim: number): void {
    const { world } = this;
    const damage = this.hazards.fields.damage.data[hazard];
    if (damage > 0 && world.store(Health).has(victim) && !isHarmless(world, hazard)) addHit(world, victim, damage);
  }
}
