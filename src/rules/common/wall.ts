import { defineComponent } from "../../ecs/component.ts";
import { flag, withHelp } from "../../ecs/fields.ts";

/** Stops everything while `solid`; a door is a wall that a script opens. With `health`, it is a cracked wall. */
export const Wall = defineComponent(
  "wall",
  { solid: withHelp(flag(true), "Whether it blocks the way.") },
  { layer: 1 },
);
