import { defineComponent } from "../../ecs/component.ts";
import { flag } from "../../ecs/fields.ts";

/** Follows the direction actions while `active`. */
export const Controlled = defineComponent("controlled", { active: flag(true) }, { layer: 3 });
