import { defineComponent } from "../../ecs/component.ts";
import { flag } from "../../ecs/fields.ts";

/** Stops everything while `solid`; a door is a wall that a script opens. With `health`, it is a cracked wall. */
export const Wall = defineComponent("wall", { solid: flag(true) }, { layer: 1 });
