import type { Terrain } from "../common/terrain.ts";
import { type Distances, spread } from "../toolkit/spread.ts";

const KEPT_MAPS = 16;

/** Shortest ways through a maze, tunnels included. They are kept until `forget`. */
export class Routes {
  private readonly byGoal = new Map<number, Distances>();
  private region: Distances | null = null;

  constructor(private readonly terrain: Terrain) {}

  forget(): void {
    if (this.byGoal.size > 0) this.byGoal.clear();
    this.region = null;
  }

  /** The way to `goal`, through doors too. */
  to(goal: number): Distances {
    let distances = this.byGoal.get(goal);
    if (!distances) {
      distances = this.flood(goal === 0 ? [] : [goal]);
      if (this.byGoal.size >= KEPT_MAPS) this.byGoal.clear();
      this.byGoal.set(goal, distances);
    }
    return distances;
  }

  /** The way, through doors, to the region of `cell`: all that is joined to it without a door. */
  toRegion(cell: number): Distances {
    const { terrain } = this;
    // Every open cell of a region gives the same map, so one serves a moving node for as long as the layout holds.
    if (this.region?.get(cell) === 0) return this.region;
    const members = new Set(cell === 0 ? [] : [cell]);
    for (const member of members)
      for (const next of [terrain.landing(member), ...Array.from(terrain.grid.steps, (step) => member + step)])
        if (terrain.isOpen(next)) members.add(next);
    const distances = this.flood([...members]);
    if (terrain.isOpen(cell)) this.region = distances;
    return distances;
  }

  // Backwards from the goals: a cell is reached from the neighbours of the mouth that leads to it.
  private flood(goals: number[]): Distances {
    const { terrain } = this;
    const canEnter = (cell: number): boolean => terrain.isOpen(cell, true);
    return spread(goals, { steps: terrain.grid.steps, canEnter, exitOf: (cell) => terrain.landing(cell) });
  }
}
