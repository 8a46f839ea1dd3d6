import { DIRECTIONS, NO_DIRECTION } from "../../base/direction.ts";
import { coreOf } from "../../tree/core.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { Controlled } from "../common/controlled.ts";
import type { Movers } from "../step/movers.ts";
import { PREFERENCE } from "./routes.ts";

/** How a ghost picks among the neighbouring cells. Each method gives `NO_DIRECTION` if none is open. */
export class Steering {
  constructor(
    private readonly tree: SceneTree,
    private readonly movers: Movers,
  ) {}

  /** The direction to the open neighbour that is nearest (x, y) in a straight line. */
  towards(ghost: number, heading: number, x: number, y: number): number {
    const { grid } = coreOf(this.tree).world;
    let best = NO_DIRECTION;
    let least = Infinity;
    for (const direction of this.choices(ghost, heading)) {
      const next = grid.cellOf[ghost] + grid.steps[direction];
      const distance = (grid.xOf(next) - x) ** 2 + (grid.yOf(next) - y) ** 2;
      if (distance >= least) continue;
      best = direction;
      least = distance;
    }
    return best;
  }

  atRandom(ghost: number, heading: number): number {
    const choices = this.choices(ghost, heading);
    return choices[choices.length > 1 ? this.tree.randomInt(choices.length) : 0] ?? NO_DIRECTION;
  }

  isTrapped(ghost: number): boolean {
    return DIRECTIONS.every((_, direction) => !this.isOpen(ghost, direction));
  }

  /** The open directions. A ghost turns back only in a dead end. */
  private choices(ghost: number, heading: number): number[] {
    const back = heading ^ 1;
    const choices: number[] = [];
    for (const direction of PREFERENCE)
      if (direction !== back && this.isOpen(ghost, direction)) choices.push(direction);
    if (choices.length === 0 && this.isOpen(ghost, back)) choices.push(back);
    return choices;
  }

  /** A solid ghost cannot enter the hero's cell, but it tries, and so bumps him. */
  private isOpen(ghost: number, direction: number): boolean {
    const { movers } = this;
    if (movers.canStep(ghost, direction)) return true;
    const { obstacle, front } = movers.stepper;
    return front === ghost && coreOf(this.tree).world.store(Controlled).has(obstacle);
  }
}
