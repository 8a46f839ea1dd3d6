import type { FieldHolder } from "../../ecs/store.ts";

/**
 * The compiler turns the statement `owner.name++` into `$count(owner, "name", 1) || owner.name++` if `name` may be a
 * counter. Counting shows the script no value, so it must not count as a read. False if the field is no counter.
 */
export function $count(owner: Partial<FieldHolder> | undefined, name: string, amount: number): boolean {
  const column = owner?.$columns?.find((each) => each.name === name);
  if (column?.type !== "counter") return false;
  const id = column.serialMap.idOf(owner?.$serial as number);
  column.setNumber(id, column.data[id] + amount);
  return true;
}
