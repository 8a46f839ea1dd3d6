import { DIRECTIONS, NO_DIRECTION } from "../../base/direction.ts";
import type { Terrain } from "../common/terrain.ts";
import { type Distances, spread } from "../toolkit/spread.ts";

/** A ghost's ties go up, left, down, right. */
export const PREFERENCE = (["up", "left", "down", "right"] as const).map((name) => DIRECTIONS.indexOf(name));

const MOST_CACHED = 16;

/** Shortest paths through a maze, by its doors and tunnels and round its stones. They are cached until `clear`. */
export class Routes {
  private readonly byGoal = new Map<number, Distances>();
  private region: Distances | null = null;

  constructor(private readonly terrain: Terrain) {}

  clear(): void {
    if (this.byGoal.size > 0) this.byGoal.clear();
    this.region = null;
  }

  /** Each cell's distance to `goal`. */
  to(goal: number): Distances {
    let distances = this.byGoal.get(goal);
    if (!distances) {
      distances = this.distancesTo(goal === 0 ? [] : [goal]);
      if (this.byGoal.size >= MOST_CACHED) this.byGoal.clear();
      this.byGoal.set(goal, distances);
    }
    return distances;
  }

  /** Each cell's distance to the region of `cell`, which is bounded by walls and doors, but not by stones. */
  toRegion(cell: number): Distances {
    const { terrain } = this;
    // Every cell of a region gives the same distances, so they serve a moving node for as long as the layout holds.
    if (this.region?.get(cell) === 0) return this.region;
    const members = new Set(cell === 0 ? [] : [cell]);
    for (const member of members)
      for (const next of [terrain.otherEnd(member), ...Array.from(terrain.grid.steps, (step) => member + step)])
        if (terrain.grid.first[next] >= 0 && !terrain.isWall(next)) members.add(next);
    const distances = this.distancesTo([...members].filter((member) => member === cell || terrain.isOpen(member)));
    if (cell !== 0 && !terrain.isWall(cell)) this.region = distances;
    return distances;
  }

  /** The direction of a step from `cell` that leads nearer the goal of `distances`, or `NO_DIRECTION`. */
  directionFrom(cell: number, distances: Distances): number {
    const nearer = distances.get(cell) - 1;
    if (nearer < 0) return NO_DIRECTION;
    for (const direction of PREFERENCE) {
      const next = cell + this.terrain.grid.steps[direction];
      if (this.terrain.isOpen(next, true) && distances.get(this.landing(next)) === nearer) return direction;
    }
    return NO_DIRECTION;
  }

  /** Where a step into `cell` ends: there, or at the other end of a tunnel that is open. */
  landing(cell: number): number {
    const end = this.terrain.otherEnd(cell);
    return end === cell || this.terrain.isOpen(end, true) ? end : cell;
  }

  // Backwards from the goals: a tunnel's end is reached from the neighbours of its other end.
  private distancesTo(goals: number[]): Distances {
    const { terrain } = this;
    const canEnter = (cell: number): boolean => terrain.isOpen(cell, true);
    return spread(goals, { steps: terrain.grid.steps, canEnter, exitOf: (cell) => this.landing(cell) });
  }
}
