import { DIRECTIONS } from "../../base/direction.ts";
import { isAtRest } from "../../tree/tick/probe.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Controlled } from "../common/controlled.ts";
import { CHAIN_SETTINGS, Chain } from "./chain.ts";

/** Loses the game when it is certain that nothing can change any more. */
export const stuck = defineSystem(
  "stuck",
  (tree, settings) => {
    const { world } = tree;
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

    return () => {
      const { ids } = controlled;
      for (let i = 0; i < ids.length; i++) if (active.data[ids[i]] === 1 && canStep(ids[i])) return;
      // Scripts may give a bump, another action or the passing of time an effect, so that is not yet proof.
      if (isAtRest(tree)) tree.lose();
    };
  },
  { phase: "end", settings: CHAIN_SETTINGS },
);
