import { ROOT } from "../builtin.ts";
import type { Column, Renumber } from "../column.ts";
import type { World } from "../world.ts";
import type { Slot } from "./slot.ts";

/**
 * Gives the living entities after `lastFixedId` consecutive ids, oldest first, by journalled writes. `references` are
 * all the slots that may refer to such an entity. A reference to a freed one becomes null.
 */
export function compactIds(world: World, lastFixedId: number, references: readonly Slot[]): void {
  const { lastId } = world;
  let gap = lastFixedId + 1;
  while (gap <= lastId && world.isAlive(gap)) gap++;
  if (gap > lastId) return;

  const newIds: number[] = [];
  let newLastId = gap - 1;
  for (let id = gap; id <= lastId; id++) newIds.push(world.isAlive(id) ? ++newLastId : 0);
  const renumber: Renumber = (serial) => {
    const id = world.entityOf(serial);
    return id < gap ? serial : world.serialOf(newIds[id - gap]);
  };

  for (const slot of references) {
    const column = slot.column as Column;
    if (slot.id < gap && column.store.has(slot.id)) column.restore(slot.id, column.stored(slot.id, renumber));
  }
  for (const [index, newId] of newIds.entries()) if (newId !== 0) moveEntity(world, gap + index, newId, renumber);
  world.globals.fields.lastId.write(ROOT, newLastId + world.serialMap.skipped);
}

function moveEntity(world: World, from: number, to: number, renumber: Renumber): void {
  for (const store of world.stores) {
    if (!store.has(from)) continue;
    for (const column of store.columns) column.restore(to, column.stored(from, renumber));
    store.remove(from);
    store.present.write(to, 1);
  }
}
