import type { Point } from "../../../base/direction.ts";
import { Look, ROOT } from "../../../ecs/builtin.ts";
import { Game } from "../../../game/game.ts";
import { isEqual } from "../../../scene/edit/data.ts";
import type { Node } from "../../../tree/nodes/node.ts";
import { labelOf } from "./nodes.ts";

/** What is selected in the inspector: a node, by its serial, a kind of tile, or a rule, by its index. */
export interface Inspected {
  readonly node?: number;
  readonly tile?: string;
  readonly rule?: number;
}

/** Each node's labels from the root down, by its serial. */
function pathsOf(game: Game): Map<number, string> {
  const paths = new Map([[ROOT, ""]]);
  // A Map's loop also sees what is added on the way.
  for (const [parent, path] of paths)
    for (const id of game.tree.hierarchy.children(parent)) paths.set(id, `${path}/${labelOf(game, id)}`);
  return new Map([...paths].map(([id, path]) => [game.tree.world.serialOf(id), path]));
}

/** The entity of a node's serial, if it exists at this tick. */
export function entityIn({ tree: { world } }: Game, serial: number): number | undefined {
  const id = world.entityOf(serial);
  return id > 0 && id <= world.lastId && world.isAlive(id) ? id : undefined;
}

export function cellsOf(inspected: Inspected | undefined, game: Game): Point[] {
  if (inspected?.tile !== undefined) return game.tree.tiles.cellsOf(inspected.tile);
  const { grid, position } = game.tree.world;
  const id = inspected?.node === undefined ? undefined : entityIn(game, inspected.node);
  return id !== undefined && position.has(id) ? [{ x: grid.x.data[id], y: grid.y.data[id] }] : [];
}

/** What a click on a cell selects: its nodes from the top, then its tiles, each in turn, and then nothing. */
export function nextInCell(game: Game, cell: Point, current?: Inspected): Inspected | undefined {
  const { board, tiles, world } = game.tree;
  if (!board.contains(cell)) return undefined;
  const layerOf = (node: Node): number => (node.has(Look) ? node.get(Look).layer : 0);
  const nodes = board
    .at(cell)
    .toReversed()
    .sort((a, b) => layerOf(b) - layerOf(a));
  const choices = [
    ...nodes.map((node) => ({ node: world.serialOf(node.$entity) })),
    ...tiles
      .at(cell)
      .toReversed()
      .map((tile) => ({ tile })),
  ];
  return choices[choices.findIndex((choice) => isEqual(choice, current)) + 1];
}

const cellOf = (game: Game, node: number): string | undefined => JSON.stringify(cellsOf({ node }, game)[0]);

/** The same node, tile or rule in a game that was loaded again, if it is still there. */
export function findAfterReload(inspected: Inspected, before: Game, after: Game): Inspected | undefined {
  if (inspected.tile !== undefined) return after.scene.tileSet.find(inspected.tile) && inspected;
  const rule = after.scene.data.rules?.indexOf(before.scene.data.rules?.[inspected.rule ?? -1] as string) ?? -1;
  if (rule >= 0) return { rule };
  const node = inspected.node === undefined ? undefined : sameNode(before, inspected.node, after);
  return node === undefined ? undefined : { node };
}

/**
 * Serials shift as soon as a level gains or loses a node. So a node is known by its path, and among like ones by the
 * cell that it started on, or else by where it is now.
 */
function sameNode(before: Game, serial: number, after: Game): number | undefined {
  const paths = pathsOf(before);
  const path = paths.get(serial);
  const alike = [...pathsOf(after)].flatMap(([other, its]) => (its === path ? other : []));
  if ([...paths.values()].filter((its) => its === path).length === 1 && alike.length === 1) return alike[0];
  const [oldStart, newStart] = [before, after].map(({ scene, start }) => new Game(scene, start));
  const [was, is] = cellOf(oldStart, serial) ? [oldStart, newStart] : [before, after];
  const cell = cellOf(was, serial);
  return cell === undefined ? undefined : alike.find((other) => cellOf(is, other) === cell);
}
