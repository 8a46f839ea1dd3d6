import { DIRECTIONS, NO_DIRECTION } from "../../base/direction.ts";
import { coreOf } from "../../tree/core.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { Controlled } from "../common/controlled.ts";
import type { Movers } from "../step/movers.ts";
import { PREFERENCE } from "./routes.ts";

/** How a ghost picks among the neighbouring cells. Each method gives `NO_DIRECTION` if none is open. */
export class Steering {
  /** What `findChoices` found last. Reused, so that a step allocates nothing. */
  private readonly choices = new Int32Array(DIRECTIONS.length);

  constructor(
    private readonly tree: SceneTree,
    private readonly movers: Movers,
  ) {}

  /** The direction to the open neighbour that is nearest (x, y) in a straight line. */
  towards(ghost: number, heading: number, x: number, y: number): number {
    const { grid } = coreOf(this.tree).world;
    let best = NO_DIRECTION;
    let least = Infinity;
    for (let i = 0, count = this.findChoices(ghost, heading); i < count; i++) {
      const direction = this.choices[i];
      const next = grid.cellOf[ghost] + grid.steps[direction];
      const distance = (grid.xOf(next) - x) ** 2 + (grid.yOf(next) - y) ** 2;
      if (distance >= least) continue;
      best = direction;
      least = distance;
    }
    return best;
  }

  atRandom(ghost: number, heading: number): number {
    const count = this.findChoices(ghost, heading);
    return count === 0 ? NO_DIRECTION : this.choices[count > 1 ? this.tree.randomInt(count) : 0];
  }

  isTrapped(ghost: number): boolean {
    return DIRECTIONS.every((_, direction) => !this.isOpen(ghost, direction));
  }

  /** Lists the open directions in `choices`, and returns their number. A ghost turns back only in a dead end. */
  private findChoices(ghost: number, heading: number): number {
    const { choices } = this;
    const back = heading ^ 1;
    let count = 0;
    for (const direction of PREFERENCE)
      if (direction !== back && this.isOpen(ghost, direction)) choices[count++] = direction;
    if (count === 0 && this.isOpen(ghost, back)) choices[count++] = back;
    return count;
  }

  /** A solid ghost cannot enter the hero's cell, but it tries, and so bumps him. */
  private isOpen(ghost: number, direction: number): boolean {
    const { movers } = this;
    if (movers.canStep(ghost, direction)) return true;
    const { obstacle, front } = movers.stepper;
    return front === ghost && coreOf(this.tree).world.store(Controlled).has(obstacle);
  }
}
