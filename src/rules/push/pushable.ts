import { defineComponent } from "../../ecs/component.ts";
import { counter, text } from "../../ecs/fields.ts";
import type { CoreWorld } from "../../tree/core.ts";

/** A stone or a box. */
export const Pushable = defineComponent("pushable", { kind: text() }, { layer: 2 });

/** Floor that gives its `kind` to a stone that enters it. */
export const Changer = defineComponent("changer", { kind: text() });

/** Floor where a stone of `kind` belongs. */
export const Goal = defineComponent("goal", { kind: text() });

/** On the root: the player's moves that changed something, and those that moved a stone. */
export const Tally = defineComponent("tally", { moves: counter(), pushes: counter() });

/** @internal The test of whether a stone lies on a goal of its kind. */
export function placeCheck(world: CoreWorld): (stone: number) => boolean {
  const { grid } = world;
  const goals = world.store(Goal);
  const stones = world.store(Pushable);
  const wanted = goals.fields.kind;
  const { kind } = stones.fields;
  return (stone) => {
    const goal = grid.find(grid.cellOf[stone], goals);
    return goal !== 0 && stones.has(stone) && wanted.data[goal] === kind.data[stone];
  };
}
