import { defineComponent } from "../../ecs/component.ts";
import { flag, withHelp } from "../../ecs/fields.ts";

/** Follows the direction actions while `active`. */
export const Controlled = defineComponent(
  "controlled",
  { active: withHelp(flag(true), "Whether it follows the player's keys.") },
  { layer: 3 },
);
