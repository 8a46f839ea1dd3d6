import { DIRECTIONS } from "../../base/direction.ts";
import { defineComponent } from "../../ecs/component.ts";
import { int, internal, oneOf, withHelp } from "../../ecs/fields.ts";

/** Steps by itself, once `period` ticks have passed since `steppedAt`. `wanted` is the last direction asked for. */
export const Mover = defineComponent(
  "mover",
  {
    direction: withHelp(oneOf(DIRECTIONS), "The way that it faces at the start."),
    wanted: internal(oneOf(["none", ...DIRECTIONS])),
    period: withHelp(int(8, { min: 1 }), "The time between two steps. Lower is faster.", "ticks"),
    steppedAt: internal(int()),
  },
  { layer: 2 },
);
