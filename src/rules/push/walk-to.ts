import { ahead, DIRECTIONS, type Direction, type Point } from "../../base/direction.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { Hazard } from "../combat/hazard.ts";
import { Controlled } from "../common/controlled.ts";
import { Mover } from "../common/mover.ts";
import { Teleporter } from "../common/teleporter.ts";
import { fogOf } from "../sight/fog.ts";
import { directionTo, isBlocked } from "../toolkit/cells.ts";
import { findPath } from "../toolkit/paths.ts";
import { RigidBody } from "./body.ts";
import { Tally } from "./pushable.ts";

/**
 * What a tap on `cell` means in a pushing game with one hero: a step, whatever it meets, if the cell is next to him;
 * otherwise the shortest walk there that pushes nothing, crosses no teleporter or hazard, and keeps to what he has seen.
 */
export function walkTo(tree: SceneTree, cell: Point): Direction[] | null {
  const { board } = tree;
  const heroes = tree.query(Controlled).filter((node) => node.get(Controlled).active);
  const [hero] = heroes;
  if (heroes.length !== 1 || !tree.root.has(Tally) || hero.has(Mover) || hero.has(RigidBody)) return null;
  const from = hero.position;
  const step = DIRECTIONS.find((way) => ahead(from, way).x === cell.x && ahead(from, way).y === cell.y);
  if (step) return [step];
  const fog = fogOf(tree);
  const isFree = (at: Point): boolean =>
    !isBlocked(board, at) && !board.find(at, Controlled) && fog?.isSeen(at) !== false;
  if (!isFree(cell)) return null;
  const passable = (at: Point): boolean => isFree(at) && !board.find(at, Teleporter) && !board.find(at, Hazard);
  const path = findPath(board, from, cell, { passable });
  return path?.map((to, index) => directionTo(path[index - 1] ?? from, to)) ?? null;
}
