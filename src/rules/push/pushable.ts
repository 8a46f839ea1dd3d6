import { defineComponent } from "../../ecs/component.ts";
import { counter, internal, text, withHelp } from "../../ecs/fields.ts";
import type { CoreStore, CoreWorld } from "../../tree/core.ts";

/** A stone or a box. */
export const Pushable = defineComponent(
  "pushable",
  { kind: withHelp(text(), "It belongs on a goal of this kind.") },
  { layer: 2 },
);

/** Floor that gives its `kind` to a stone that enters it. */
export const Changer = defineComponent("changer", { kind: withHelp(text(), "The kind that it gives to a stone.") });

/** Floor where a stone of `kind` belongs. */
export const Goal = defineComponent("goal", { kind: withHelp(text(), "The kind of stone that belongs here.") });

/** On the root: the player's moves that changed something, and those that moved a stone. */
export const Tally = defineComponent("tally", { moves: internal(counter()), pushes: internal(counter()) });

/** @internal */
export function countMove(
  { fields: { moves, pushes } }: CoreStore<typeof Tally.fields>,
  root: number,
  isPush: boolean,
): void {
  moves.write(root, moves.data[root] + 1);
  if (isPush) pushes.write(root, pushes.data[root] + 1);
}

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
