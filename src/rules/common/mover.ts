import { DIRECTIONS } from "../../base/direction.ts";
import { defineComponent } from "../../ecs/component.ts";
import { flag, int, internal, oneOf, withHelp } from "../../ecs/fields.ts";

/** Steps by itself, once `period` ticks have passed since `steppedAt`. `wanted` is the last direction asked for. */
export const Mover = defineComponent(
  "mover",
  {
    direction: withHelp(oneOf(DIRECTIONS), "The way that it faces at the start."),
    wanted: internal(oneOf(["none", ...DIRECTIONS])),
    period: withHelp(int(8, { min: 1 }), "The time between two steps. Lower is faster.", "ticks"),
    pushes: withHelp(flag(), "Whether its steps push stones."),
    steppedAt: internal(int()),
  },
  { layer: 2 },
);
