import type { Point } from "../../base/direction.ts";
import type { Board } from "../../tree/board.ts";
import { type CellGrid, coreOf } from "../../tree/core.ts";
import { Terrain } from "../common/terrain.ts";
import { type NeighborOptions, pointOf, stepsOf } from "./cells.ts";
import { Distances, spread, type Ways } from "./spread.ts";

export interface WayOptions extends NeighborOptions {
  /** Whether a way may lead through a cell. By default, through any that is not blocked. */
  passable?(cell: Point): boolean;
  /** The most steps to look. */
  readonly limit?: number;
}

/** How far each cell is from the nearest goal. It is a result, not state: it does not follow the board. */
export interface DistanceMap {
  /** In steps. It is Infinity where there is no way. */
  get(cell: Point): number;
  /** The neighbours of `cell` that are one step nearer, in the order of `neighbors`. */
  nearer(cell: Point): Point[];
}

function waysOn(board: Board, options: WayOptions): Ways & { grid: CellGrid } {
  const { world } = coreOf(board.tree);
  const { grid } = world;
  const { passable, limit } = options;
  const terrain = new Terrain(world);
  const canEnter = (cell: number): boolean =>
    passable ? grid.first[cell] >= 0 && passable(pointOf(grid, cell)) : terrain.isOpen(cell);
  return { grid, steps: stepsOf(grid, options), canEnter, limit };
}

function cellsOf(grid: CellGrid, points: Point | readonly Point[]): number[] {
  const cells = (Array.isArray(points) ? points : [points]).map(({ x, y }) => grid.cellAt(x, y));
  return [...new Set(cells)].filter((cell) => cell !== 0);
}

/** `from`, and every cell that a way leads to from there, nearest first. */
export function floodFill(board: Board, from: Point | readonly Point[], options: WayOptions = {}): Point[] {
  const ways = waysOn(board, options);
  const cells = cellsOf(ways.grid, from);
  spread(cells, ways);
  return cells.map((cell) => pointOf(ways.grid, cell));
}

/** Each cell's distance to the nearest of `goals`. One search serves any number of pursuers. */
export function distancesTo(board: Board, goals: Point | readonly Point[], options: WayOptions = {}): DistanceMap {
  const ways = waysOn(board, options);
  const { grid } = ways;
  const distances = spread(cellsOf(grid, goals), ways);
  return {
    get({ x, y }) {
      const distance = distances.get(grid.cellAt(x, y));
      return distance < 0 ? Infinity : distance;
    },
    nearer: ({ x, y }) => stepsBack(grid.cellAt(x, y), ways, distances).map((cell) => pointOf(grid, cell)),
  };
}

function stepsBack(cell: number, { steps }: Ways, distances: Distances): number[] {
  let cells: number[] = [];
  // A cell without a distance may be blocked by the pursuer that is asking.
  let least = distances.get(cell) < 0 ? Infinity : distances.get(cell) - 1;
  for (let i = 0; cell !== 0 && i < steps.length; i++) {
    const distance = distances.get(cell + steps[i]);
    if (distance < 0 || distance > least) continue;
    if (distance < least) cells = [];
    least = distance;
    cells.push(cell + steps[i]);
  }
  return cells;
}

/** A shortest way, without `from` and with `to`, or null. Neither end need be passable, since someone may stand there. */
export function findPath(board: Board, from: Point, to: Point, options: WayOptions = {}): Point[] | null {
  const ways = waysOn(board, options);
  const { grid, steps, canEnter, limit = Infinity } = ways;
  const [start, goal] = [grid.cellAt(from.x, from.y), grid.cellAt(to.x, to.y)];
  if (start === 0 || goal === 0) return null;
  const leastSteps = (cell: number): number => {
    const [across, down] = [Math.abs(grid.xOf(cell) - to.x), Math.abs(grid.yOf(cell) - to.y)];
    return options.diagonal ? Math.max(across, down) : across + down;
  };

  // A*. Steps are whole numbers, so the open cells are kept in a list for each length of detour.
  const direct = leastSteps(start);
  const open = [[start]];
  const distances = new Distances();
  distances.set(start, 0);
  for (let detour = 0; detour < open.length && direct + detour <= limit; detour++)
    for (let cell = open[detour]?.pop(); cell !== undefined; cell = open[detour].pop()) {
      if (cell === goal) return traceBack(goal, ways, distances).map((each) => pointOf(grid, each));
      const distance = distances.get(cell) + 1;
      for (let i = 0; i < steps.length; i++) {
        const next = cell + steps[i];
        const known = distances.get(next);
        if (known >= 0 ? known <= distance : next !== goal && !canEnter(next)) continue;
        distances.set(next, distance);
        const its = distance + leastSteps(next) - direct;
        open[its] ??= [];
        open[its].push(next);
      }
    }
  return null;
}

function traceBack(goal: number, ways: Ways, distances: Distances): number[] {
  const cells: number[] = [];
  for (let cell = goal; distances.get(cell) > 0; [cell] = stepsBack(cell, ways, distances)) cells.push(cell);
  return cells.reverse();
}
