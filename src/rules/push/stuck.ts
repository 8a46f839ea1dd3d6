import { DIRECTIONS } from "../../base/direction.ts";
import { coreOf } from "../../tree/core.ts";
import { isAtRest } from "../../tree/tick/probe.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Controlled } from "../common/controlled.ts";
import { Stepper } from "../step/stepper.ts";
import { RigidBody } from "./body.ts";

/** Loses the game when it is certain that nothing can change any more. */
export const stuck = defineSystem(
  "stuck",
  (tree) => {
    const { world } = coreOf(tree);
    const stepper = new Stepper(tree);
    const controlled = world.query(Controlled);
    const { active } = world.store(Controlled).fields;
    const bodies = world.store(RigidBody);
    const { grid } = world;

    function hasEmptyNeighbour(cell: number): boolean {
      const { first, solid, steps } = grid;
      for (let way = 0; way < 4; way++)
        if (first[cell + steps[way]] === 0 && solid[cell + steps[way]] === 0) return true;
      return false;
    }

    function canStep(id: number): boolean {
      if (grid.cellOf[id] !== 0 && bodies.count === 0 && hasEmptyNeighbour(grid.cellOf[id])) return true;
      for (let direction = 0; direction < DIRECTIONS.length; direction++)
        if (stepper.preview(id, direction, true) !== "blocked") return true;
      return false;
    }

    return () => {
      const { ids } = controlled;
      for (let i = 0; i < ids.length; i++) if (active.data[ids[i]] === 1 && canStep(ids[i])) return;
      // Scripts may give a bump, another action or the passing of time an effect, so that is not yet proof.
      if (isAtRest(tree)) tree.lose();
    };
  },
  { phase: "end" },
);
