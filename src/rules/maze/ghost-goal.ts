import { NO_DIRECTION, type Point } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import { Position } from "../../ecs/builtin.ts";
import { coreOf, entityOf } from "../../tree/core.ts";
import type { Node } from "../../tree/nodes/node.ts";
import { Controlled } from "../common/controlled.ts";
import { Terrain } from "../common/terrain.ts";
import { pointOf } from "../toolkit/cells.ts";
import { Ghost, Lure } from "./ghost.ts";
import { House } from "./house.ts";
import { Routes } from "./routes.ts";

type Hunter = Node & { target?(): Point };

/** The cell that a ghost would chase: its lure, what its script's `target()` says, or else the hero's. */
export function chaseTarget(ghost: Hunter, isLured = ghost.has(Lure)): Point {
  if (isLured) return ghost.get(Lure);
  if (!ghost.target) {
    const prey: Node | undefined = ghost.tree.query(Controlled)[0];
    return (prey?.has(Position) ? prey : ghost).position;
  }
  const target = ghost.target();
  if (Number.isFinite(target?.x) && Number.isFinite(target.y)) return target;
  const place = ghost.tree.blueprint.locateError(ghost.target);
  throw new GridotError(`target() of ${ghost.describe()} must return a cell, such as { x: 1, y: 2 }`, place);
}

/**
 * The cell that a ghost heads for as things stand, whatever its mode; null while it waits or is frightened. Its
 * `targetX` and `targetY` are something else: what it would have chased in the last tick.
 */
export function ghostGoal(ghost: Node): Point | null {
  const { mode, homeX, homeY, targetX, targetY } = ghost.get(Ghost);
  if (mode === "waiting" || mode === "frightened" || !ghost.has(Position)) return null;
  if (mode === "eaten") return { x: homeX, y: homeY };
  if (mode === "leaving") return firstCellOutside(ghost);
  try {
    const { x, y } = chaseTarget(ghost);
    return { x: Math.trunc(x) + 0, y: Math.trunc(y) + 0 };
  } catch (error) {
    // A target() that draws a random number, or writes, runs only inside a tick.
    if (error instanceof GridotError) return ghost.tree.tick > 0 ? { x: targetX, y: targetY } : null;
    throw error;
  }
}

function firstCellOutside(ghost: Node): Point | null {
  const { world } = coreOf(ghost.tree);
  const { grid } = world;
  const routes = new Routes(new Terrain(world));
  const distances = new House(ghost.tree, routes).wayOut();
  let cell = grid.cellOf[entityOf(ghost)];
  while (distances.get(cell) > 0) {
    const direction = routes.directionFrom(cell, distances);
    if (direction === NO_DIRECTION) return null;
    cell = routes.landing(cell + grid.steps[direction]);
  }
  return distances.get(cell) === 0 ? pointOf(grid, cell) : null;
}
