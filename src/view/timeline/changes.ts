import type { CellColumn } from "../../ecs/cell-column.ts";
import { CollectionColumn } from "../../ecs/collections/collection-column.ts";
import type { Column } from "../../ecs/column.ts";
import type { World } from "../../ecs/world.ts";

/** One write, in a form that can be applied and undone any number of times. `place` is an entity or a cell. */
export interface Change {
  readonly column: Column | CellColumn;
  readonly place: number;
  readonly before: number;
  readonly after: number;
}

/** Runs `look` on the world as it was before these changes, and then restores it. */
export function before<T>(lists: readonly { changes: readonly Change[] }[], look: () => T): T {
  const present: number[] = [];
  for (const { changes } of lists.toReversed())
    for (const { column, place, before } of changes.toReversed()) {
      present.push(column.data[place]);
      column.put(place, before);
    }
  try {
    return look();
  } finally {
    for (const { changes } of lists)
      for (const { column, place } of changes) column.put(place, present.pop() as number);
  }
}

export const reversed = (changes: readonly Change[]): Change[] =>
  changes.map(({ column, place, before, after }) => ({ column, place, before: after, after: before })).reverse();

/** Lists, dictionaries and grids are not numbers in a column, so a view always sees them as they are at present. */
export const holdsNumbers = (column: Column | CellColumn): boolean => !(column instanceof CollectionColumn);

/** Copies the world's columns. The function that it returns lists what has changed since. */
export function watchChanges(world: World): () => Change[] {
  const copies = world.columns.map(({ data }) => data.slice());
  return () =>
    world.columns.filter(holdsNumbers).flatMap((column) => {
      const changes: Change[] = [];
      for (const [place, after] of column.data.entries()) {
        const before = copies[column.index]?.[place] ?? 0;
        if (before !== after) changes.push({ column, place, before, after });
      }
      return changes;
    });
}
