import type { Point } from "../base/direction.ts";
import { Connection, Identity, Look, Position } from "../ecs/builtin.ts";
import type { Component } from "../ecs/component.ts";
import type { World } from "../ecs/world.ts";
import type { Game } from "../game/game.ts";
import { Controlled } from "../rules/common/controlled.ts";
import { Wall } from "../rules/common/wall.ts";
import type { TileKind } from "../tree/tiles/tile-set.ts";

/** A node or a tile that stands on the board at a level's start. */
export type Thing = Point & {
  readonly title: string;
  readonly glyph: string;
  /** Whether it is no more than a plain wall, a decoration or the player. */
  readonly isPlain: boolean;
} & ({ readonly node: number; readonly tile?: undefined } | { readonly tile: TileKind });

/** A node with no more than these is a plain wall or a decoration. */
const SCENERY: readonly Component[] = [Identity, Position, Look, Wall];

export const thingsOf = (game: Game): Thing[] => [...nodesOf(game), ...tilesOf(game)];

function nodesOf({ scene, tree }: Game): Thing[] {
  const { world } = tree;
  return world.query(Position).ids.flatMap((node) => {
    const glyph = scene.looks.glyphOf(tree, node);
    if (!glyph) return [];
    const title = scene.legend.entries.get(glyph)?.title ?? glyph;
    return {
      node,
      title,
      glyph,
      x: world.grid.x.data[node],
      y: world.grid.y.data[node],
      isPlain: isPlain(world, node),
    };
  });
}

function isPlain(world: World, id: number): boolean {
  if (world.store(Controlled).has(id)) return true;
  const { from, to } = world.store(Connection).fields;
  const isConnected = from.find(id).length + to.find(id).length > 0;
  return !isConnected && world.stores.every((store) => !store.has(id) || SCENERY.includes(store.component));
}

/** A kind is plain if no rule or script names it, if rules placed it, or if it makes up most of the board's edge. */
function tilesOf({ scene, tree, board }: Game): Thing[] {
  const { rules, win, sets, map = [] } = scene.data;
  const text = `${JSON.stringify([rules, win, sets])} ${scene.registry.modules.code ?? ""}`.toLowerCase();
  const words = new Set(text.split(/[^\p{L}\p{N}_-]+/u));
  const isOnEdge = ({ x, y }: Point): boolean => x * y === 0 || x === board.width - 1 || y === board.height - 1;
  const edgeLength = board.cells().filter(isOnEdge).length;
  return scene.tileSet.kinds.flatMap((tile) => {
    const cells = tree.tiles.cellsOf(tile.name);
    const isIgnored = !words.has(tile.name.toLowerCase()) || 2 * cells.filter(isOnEdge).length > edgeLength;
    return cells.map((cell) => {
      const glyph = map[cell.y]?.[cell.x] ?? tile.glyph;
      const isDrawn = scene.legend.entries.get(glyph)?.kinds.includes(tile) ?? false;
      return { ...cell, tile, title: tile.title, glyph, isPlain: isIgnored || !isDrawn };
    });
  });
}

/** Groups neighbours of one kind, such as a sheet of ice. */
export function patchesOf(things: readonly Thing[]): Thing[][] {
  const keyOf = (thing: Thing, dx = 0, dy = 0): string =>
    `${thing.x + dx} ${thing.y + dy} ${thing.tile?.number ?? `node ${thing.glyph}`}`;
  const left = new Map(things.map((thing) => [keyOf(thing), thing]));
  const patches: Thing[][] = [];
  for (const [key, first] of left) {
    const patch = [first];
    left.delete(key);
    for (const thing of patch)
      for (const near of [keyOf(thing, -1), keyOf(thing, 1), keyOf(thing, 0, -1), keyOf(thing, 0, 1)]) {
        const other = left.get(near);
        if (other && left.delete(near)) patch.push(other);
      }
    patches.push(patch);
  }
  return patches;
}
