import type { Point } from "../base/direction.ts";
import { unlessBroken } from "../base/errors.ts";
import { Game } from "../game/game.ts";
import type { Budget } from "./budget.ts";
import { patchesOf, type Thing, thingsOf } from "./things.ts";
import { winningPart, withoutThings } from "./variants.ts";

/** Neighbouring things of one kind that a level could do without. It is placed by its first cell. */
export interface Unneeded extends Point {
  readonly title: string;
  readonly glyph: string;
  readonly cells: readonly Point[];
}

/**
 * @internal The things that `solution` never changes and wins without. If it is a shortest one, a thing that stands in the way of
 * a shorter win is needed after all. Gives null if the time does not settle every thing.
 */
export function unneededThings(
  game: Game,
  solution: readonly string[],
  budget: Budget,
  isShortest = false,
): Unneeded[] | null {
  const start = new Game(game.scene, game.start);
  const things = thingsOf(start).filter(({ isPlain }) => !isPlain);
  const isChanged = changesOf(start, solution);
  if (!isChanged) return [];
  const patches = patchesOf(things).filter((patch) => !patch.some(isChanged));
  const answers = budget.answer(patches, (patch, part) => {
    const played = unlessBroken(() => winningPart(withoutThings(game, patch), solution));
    if (played?.length !== solution.length) return false;
    if (!isShortest) return true;
    const best = unlessBroken(() => part.solve(withoutThings(game, patch), true));
    return best?.status === "unknown" ? undefined : best?.actions.length === solution.length;
  });
  if (answers.includes(undefined)) return null;
  return patches
    .filter((_, index) => answers[index])
    .map((patch) => {
      const [{ title, glyph, x, y }] = patch;
      return { title, glyph, x, y, cells: patch.map(({ x, y }) => ({ x, y })) };
    });
}

/** Plays `solution`. If it wins, gives the test of whether it changed a thing. */
function changesOf(game: Game, solution: readonly string[]): ((thing: Thing) => boolean) | undefined {
  const { world, tiles } = game.tree;
  const { journal, columns, grid } = world;
  game.history.keepJournal();
  const mark = journal.length;
  if (solution.length === 0 || !winningPart(game, solution)) return undefined;
  const changed = new Set<string>();
  for (let entry = mark; entry < journal.length; entry++) {
    const column = columns[journal.places[2 * entry]];
    changed.add(`${column.type === "cells" ? column.path : "node"} ${journal.places[2 * entry + 1]}`);
  }
  return (thing) =>
    changed.has(
      thing.tile ? `${tiles.columns[thing.tile.layer].path} ${grid.cellAt(thing.x, thing.y)}` : `node ${thing.node}`,
    );
}
