import { coreOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Controlled } from "../common/controlled.ts";
import { Mover } from "../common/mover.ts";
import { Terrain } from "../common/terrain.ts";

/** A controlled mover takes the way last asked for if it is open, or else keeps its heading. At a wall it stands. */
export const walk = defineSystem("walk", (tree) => {
  const { world, motion } = coreOf(tree);
  const { grid } = world;
  const terrain = new Terrain(world);
  const walkers = world.query(Controlled, Mover);
  const { direction, wanted, period, steppedAt } = world.store(Mover).fields;

  function step(id: number, way: number): boolean {
    if (way < 0 || !terrain.isOpen(grid.cellOf[id] + grid.steps[way])) return false;
    direction.write(id, way);
    steppedAt.write(id, tree.tick);
    motion.step(id, way);
    return true;
  }

  return () => {
    for (const id of walkers.ids) {
      if (tree.tick - steppedAt.data[id] < period.data[id] || grid.cellOf[id] === 0) continue;
      if (!step(id, wanted.data[id] - 1)) step(id, direction.data[id]);
    }
  };
});
