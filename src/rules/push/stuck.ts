import { DIRECTIONS } from "../../base/direction.ts";
import { Timer } from "../../ecs/builtin.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { tickInput } from "../../tree/tick/tick-input.ts";
import { Controlled } from "../common/controlled.ts";
import { CHAIN_SETTINGS, Chain } from "./chain.ts";

/** Loses the game when no action would change anything, and no timer is running. */
export const stuck = defineSystem(
  "stuck",
  (tree, settings) => {
    const { world, runner, blueprint } = tree;
    const chain = new Chain(world, settings.chain);
    const controlled = world.query(Controlled);
    const { active } = world.store(Controlled).fields;
    const { grid } = world;

    function hasEmptyNeighbour(cell: number): boolean {
      const { first, stride } = grid;
      return (
        cell > 0 &&
        (first[cell - 1] === 0 || first[cell + 1] === 0 || first[cell - stride] === 0 || first[cell + stride] === 0)
      );
    }

    function canStep(id: number): boolean {
      if (hasEmptyNeighbour(grid.cellOf[id])) return true;
      for (let direction = 0; direction < DIRECTIONS.length; direction++)
        if (chain.look(id, direction, true) !== "blocked") return true;
      return false;
    }

    // Scripts may give a bump or another action an effect, so a hero that cannot step is not yet proof.
    const canAct = (): boolean => blueprint.choices(tree).some((event) => runner.wouldChange(tickInput([event])));

    const isTimerRunning = (): boolean => tree.query(Timer).some((timer) => timer.get(Timer).due >= 0);

    return () => {
      const { ids } = controlled;
      for (let i = 0; i < ids.length; i++) if (active.data[ids[i]] === 1 && canStep(ids[i])) return;
      if (!isTimerRunning() && !canAct()) tree.lose();
    };
  },
  { phase: "end", settings: CHAIN_SETTINGS },
);
