import type { World } from "../../ecs/world.ts";
import { Teleporter } from "../common/teleporter.ts";
import { Wall } from "../common/wall.ts";
import { Pushable } from "../push/pushable.ts";
import { GhostDoor } from "./ghost.ts";
import type { Terrain } from "./terrain.ts";

/** Each cell's number of steps to a goal, plus 1; 0 where there is no way. */
export type Distances = Int32Array;

const KEPT_MAPS = 16;

/** Shortest ways through a maze, tunnels included. They are kept until the layout changes. */
export class Routes {
  private readonly byGoal = new Map<number, Distances>();
  private region: Distances | null = null;

  constructor(
    world: World,
    private readonly terrain: Terrain,
  ) {
    const forget = (): void => {
      if (this.byGoal.size > 0) this.byGoal.clear();
      this.region = null;
    };
    for (const component of [Wall, Pushable, Teleporter, GhostDoor]) world.watch(component, forget);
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
    if (this.region?.[cell] === 1) return this.region;
    const members = cell === 0 ? [] : [cell];
    const seen = new Set(members);
    for (const member of members)
      for (const next of [terrain.landing(member), ...terrain.grid.steps.map((step) => member + step)]) {
        if (seen.has(next) || !terrain.isOpen(next)) continue;
        seen.add(next);
        members.push(next);
      }
    const distances = this.flood(members);
    if (terrain.isOpen(cell)) this.region = distances;
    return distances;
  }

  // Backwards from the goals: a cell is reached from the neighbours of the mouth that leads to it.
  private flood(queue: number[]): Distances {
    const { terrain } = this;
    const distances = new Int32Array(terrain.grid.first.length);
    for (const goal of queue) distances[goal] = 1;
    for (const cell of queue) {
      const mouth = terrain.landing(cell);
      for (const step of terrain.grid.steps) {
        const before = mouth + step;
        if (distances[before] !== 0 || !terrain.isOpen(before, true)) continue;
        distances[before] = distances[cell] + 1;
        queue.push(before);
      }
    }
    return distances;
  }
}
