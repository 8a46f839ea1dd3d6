// A ghost's three ways to choose its next step. Each gives NO_DIRECTION where there is none.

import { DIRECTIONS, NO_DIRECTION } from "../../base/direction.ts";
import type { SceneTree } from "../../tree/tree.ts";
import type { Terrain } from "../common/terrain.ts";
import type { Distances } from "../toolkit/spread.ts";

/** Ties go up, left, down, right. */
const PREFERENCE = (["up", "left", "down", "right"] as const).map((way) => DIRECTIONS.indexOf(way));

/** The open ways, without the way back except in a dead end. */
export function waysOn(terrain: Terrain, cell: number, heading: number): number[] {
  const { steps } = terrain.grid;
  const back = heading ^ 1;
  const ways: number[] = [];
  for (const way of PREFERENCE) if (way !== back && terrain.isOpen(cell + steps[way])) ways.push(way);
  if (ways.length === 0 && terrain.isOpen(cell + steps[back])) ways.push(back);
  return ways;
}

/** Of `ways`, that to the neighbour nearest the target in a straight line. */
export function wayTowards({ grid }: Terrain, cell: number, ways: readonly number[], x: number, y: number): number {
  let best = NO_DIRECTION;
  let least = Infinity;
  for (const way of ways) {
    const next = cell + grid.steps[way];
    const distance = (grid.xOf(next) - x) ** 2 + (grid.yOf(next) - y) ** 2;
    if (distance >= least) continue;
    best = way;
    least = distance;
  }
  return best;
}

export function wayAtRandom(tree: SceneTree, ways: readonly number[]): number {
  return ways[ways.length > 1 ? tree.randomInt(ways.length) : 0] ?? NO_DIRECTION;
}

/** One step down a map of distances, through doors too. */
export function wayAlong(terrain: Terrain, cell: number, distances: Distances): number {
  const nearer = distances.get(cell) - 1;
  if (nearer < 0) return NO_DIRECTION;
  for (const way of PREFERENCE) {
    const next = cell + terrain.grid.steps[way];
    if (terrain.isOpen(next, true) && distances.get(terrain.landing(next)) === nearer) return way;
  }
  return NO_DIRECTION;
}
