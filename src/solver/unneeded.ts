import { GridotError } from "../base/errors.ts";
import { Connection, Identity, Look, Position } from "../ecs/builtin.ts";
import type { Component } from "../ecs/component.ts";
import type { World } from "../ecs/world.ts";
import type { Game } from "../game/game.ts";
import { Controlled } from "../rules/common/controlled.ts";
import { Wall } from "../rules/common/wall.ts";

export interface UnneededElement {
  title: string;
  glyph: string;
  x: number;
  y: number;
}

/** A node with no more than these is a plain wall or a decoration. */
const SCENERY: readonly Component[] = [Identity, Position, Look, Wall];

/**
 * The elements of a level that a solution never changes, and wins without. Neighbours of one glyph, such as a sheet of
 * ice, count as one element, which is named by its first cell.
 */
export function unneededElements(game: Game, actions: readonly string[]): UnneededElement[] {
  const trial = game.clone();
  trial.history.keepJournal();
  const { tree, scene } = trial;
  const { world } = tree;
  const { journal, grid } = world;
  const start = { mark: journal.length, entry: trial.history.position };
  const changed = new Set<number>();

  function winsWithout(ids: readonly number[]): boolean {
    try {
      tree.runner.edit(() => {
        for (const id of ids) if (world.isAlive(id)) world.nodeOf(id).free();
      });
      for (const action of actions) trial.step(action);
      if (ids.length === 0)
        for (let entry = start.mark; entry < journal.length; entry++)
          if (world.columns[journal.places[2 * entry]].type !== "cells") changed.add(journal.places[2 * entry + 1]);
      return trial.status === "won";
    } catch (error) {
      // A script missed it.
      if (error instanceof GridotError) return false;
      throw error;
    } finally {
      while (trial.history.position > start.entry) trial.undo();
      world.rewind(start.mark);
    }
  }

  if (actions.length === 0 || !winsWithout([])) return [];
  const glyphs = new Map<number, string>();
  for (const id of world.query(Position).ids) {
    const glyph = isElement(world, id) && scene.looks.glyphOf(tree, id);
    if (glyph) glyphs.set(id, glyph);
  }
  return patchesOf(world, glyphs)
    .filter((ids) => !ids.some((id) => changed.has(id)) && winsWithout(ids))
    .map(([id]) => {
      const glyph = glyphs.get(id) as string;
      return { title: scene.legend.tiles.get(glyph)?.title ?? glyph, glyph, x: grid.x.data[id], y: grid.y.data[id] };
    });
}

function isElement(world: World, id: number): boolean {
  if (world.store(Controlled).has(id)) return false;
  const { from, to } = world.store(Connection).fields;
  const isConnected = from.find(id).length + to.find(id).length > 0;
  return isConnected || world.stores.some((store) => store.has(id) && !SCENERY.includes(store.component));
}

function patchesOf({ grid }: World, glyphs: ReadonlyMap<number, string>): number[][] {
  const left = new Set(glyphs.keys());
  const patches: number[][] = [];
  for (const first of left) {
    const patch = [first];
    left.delete(first);
    for (const id of patch)
      for (const step of grid.steps)
        for (const other of grid.occupants(grid.cellOf[id] + step))
          if (glyphs.get(other) === glyphs.get(first) && left.delete(other)) patch.push(other);
    patches.push(patch);
  }
  return patches;
}
