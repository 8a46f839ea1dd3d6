import { NO_DIRECTION } from "../../base/direction.ts";
import { coreOf, entityOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Controlled } from "../common/controlled.ts";
import { Mover } from "../common/mover.ts";
import { Ghost } from "../maze/ghost.ts";
import { countMove, Tally } from "../push/pushable.ts";
import { Movers } from "./movers.ts";

/**
 * Steps every mover that is not a ghost. A controlled one takes the way last asked for if that is open, and otherwise
 * keeps its heading; at an obstacle it stands. Any other goes straight on, and turns back at an obstacle.
 */
export const walk = defineSystem("walk", (tree) => {
  const { world } = coreOf(tree);
  const movers = new Movers(tree);
  const all = world.query(Mover);
  const store = world.store(Mover);
  const { direction, wanted, period } = store.fields;
  const heroes = world.store(Controlled);
  const ghosts = world.store(Ghost);

  function chooseDirection(mover: number): number {
    const heading = direction.data[mover];
    // The first choice of `wanted` is "none", so less 1 it is a direction or NO_DIRECTION.
    const first = heroes.has(mover) ? wanted.data[mover] - 1 : heading;
    const second = heroes.has(mover) ? heading : heading ^ 1;
    if (first !== NO_DIRECTION && movers.canStep(mover, first)) return first;
    return movers.canStep(mover, second) ? second : NO_DIRECTION;
  }

  function advance(mover: number): void {
    const overdue = movers.overdue(mover, period.data[mover]);
    if (overdue < 0 || !movers.leads(mover)) return;
    const heading = direction.data[mover];
    const chosen = chooseDirection(mover);
    // It bumps what is ahead once, and not in every tick for which it stands there.
    const bumps = chosen === NO_DIRECTION ? overdue === 0 : chosen !== heading && !heroes.has(mover);
    if (bumps) movers.stepper.step(mover, heading, movers.pushes(mover));
    if (chosen === NO_DIRECTION || !store.has(mover)) return;
    const counts = heroes.has(mover) && movers.pushes(mover);
    movers.step(mover, chosen, period.data[mover]);
    if (counts) countMove(world.store(Tally), entityOf(tree.root), movers.stepper.stones > 0);
  }

  return () => {
    const { ids } = all;
    for (let i = 0; i < ids.length; i++) {
      const mover = ids[i];
      if (world.grid.cellOf[mover] !== 0 && (heroes.has(mover) || !ghosts.has(mover))) advance(mover);
    }
  };
});
