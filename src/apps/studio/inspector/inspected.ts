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
  /** With a rule: the cell that it is asked about, and the input of the next tick, if not the last tick is. */
  readonly cell?: Point;
  readonly input?: string;
}

/** Each node's labels from the root down, by its serial. */
function pathsOf(game: Game): Map<number, string> {
  const paths = new Map([[ROOT, ""]]);
  // Iterating a Map also visits the entries added meanwhile.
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

/**
 * What a click on a cell selects: its nodes from the top, then its tiles, each in turn, and then nothing. While a rule
 * is selected, it selects the cell to ask about, and then the whole board again.
 */
export function nextInCell(game: Game, cell: Point, current?: Inspected): Inspected | undefined {
  const { board, tiles, world } = game.tree;
  if (!board.contains(cell)) return undefined;
  if (current?.rule !== undefined) return { ...current, cell: isEqual(current.cell, cell) ? undefined : cell };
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
  if (inspected.rule !== undefined) {
    const [old, rules] = [before, after].map(({ scene }) => scene.data.rules ?? []);
    // A rule that is being mended has a new text, but the same place.
    const isInPlace =
      rules[inspected.rule] === old[inspected.rule] ||
      (rules.length === old.length && !rules.includes(old[inspected.rule]));
    const rule = isInPlace ? inspected.rule : rules.indexOf(old[inspected.rule]);
    return rules[rule] === undefined ? undefined : { ...inspected, rule };
  }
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
