import { DIRECTIONS } from "../../base/direction.ts";
import { defineComponent } from "../../ecs/component.ts";
import { int, oneOf } from "../../ecs/fields.ts";

/** Steps by itself, once `period` ticks have passed since `steppedAt`. `wanted` is the last direction asked for. */
export const Mover = defineComponent(
  "mover",
  {
    direction: oneOf(DIRECTIONS),
    wanted: oneOf(["none", ...DIRECTIONS]),
    period: int(8, { min: 1 }),
    steppedAt: int(),
  },
  { layer: 2 },
);
