// Joins two changes that were made to one file apart from each other: the editor's, and one on disk.

import { quote } from "../../../base/wording.ts";
import { isObject, type JsonObject } from "../../../scene/json/document.ts";
import { isEqual, isRows, isRowsKey, keysOf, valueAt } from "./data.ts";
import { mergeRows } from "./merge-rows.ts";

export type Side = "mine" | "theirs";
export type Versions<T> = Readonly<Record<"base" | Side, T>>;

export interface Merged<T = unknown> {
  readonly value: T;
  /** Each place that both sides changed, in words. There `value` follows the preferred side. */
  readonly clashes: readonly string[];
}

/** Lists of plain values whose items come and go one by one. Any other is a single value. */
const LISTS_OF_FILES = ["levels", "scripts"];

export function merge(versions: Versions<unknown>, prefer: Side): Merged {
  const merger = new Merger(prefer);
  return { value: merger.value(versions, []), clashes: merger.clashes };
}

const pick = <T, U>({ base, mine, theirs }: Versions<T>, part: (whole: T) => U): Versions<U> => ({
  base: part(base),
  mine: part(mine),
  theirs: part(theirs),
});

function nameOf(item: unknown, index: number): string {
  const name = ["title", "name", "message"].map((key) => valueAt(item, [key])).find(Boolean);
  return name ? quote(String(name)) : `number ${index + 1}`;
}

function shown(value: unknown): string {
  if (isRows(value) && value.length > 1) return `${value[0].length} × ${value.length} cells`;
  return typeof value === "string" ? quote(value) : quote(JSON.stringify(value)).slice(1, -1);
}

function difference({ mine, theirs }: Versions<unknown>): string {
  if (mine === undefined) return "you deleted it, and the file has changed it";
  if (theirs === undefined) return "you changed it, and the file no longer has it";
  return `yours is ${shown(mine)}, the file's is ${shown(theirs)}`;
}

class Merger {
  readonly clashes: string[] = [];

  constructor(private readonly prefer: Side) {}

  /** `where` names the value, from the outside in. */
  value(versions: Versions<unknown>, where: readonly string[]): unknown {
    const { base, mine, theirs } = versions;
    if (isEqual(mine, base) || isEqual(mine, theirs)) return theirs;
    if (isEqual(theirs, base)) return mine;
    const key = where.at(-1) ?? "";
    if (isObject(mine) && isObject(theirs))
      return this.object({ base: isObject(base) ? base : {}, mine, theirs }, where);
    if (isRowsKey(key) && isRows(base) && isRows(mine) && isRows(theirs)) {
      const rows = mergeRows({ base, mine, theirs }, this.prefer);
      for (const clash of rows?.clashes ?? []) this.clash(where, clash);
      if (rows) return rows.value;
    } else if (Array.isArray(mine) && Array.isArray(theirs) && (LISTS_OF_FILES.includes(key) || mine.some(isObject)))
      return this.list({ base: Array.isArray(base) ? base : [], mine, theirs }, where);
    this.clash(where, difference(versions));
    return versions[this.prefer];
  }

  private clash(where: readonly string[], words: string): void {
    this.clashes.push(`${where.join(" › ")}: ${words}`);
  }

  private object(versions: Versions<JsonObject>, where: readonly string[]): JsonObject {
    const merged = { ...versions.theirs, ...versions.mine };
    for (const key of Object.keys(merged)) {
      const values = pick(versions, (object) => valueAt(object, [key]));
      merged[key] = this.value(values, [...where, key]);
      if (merged[key] === undefined) delete merged[key];
    }
    return merged;
  }

  private list(versions: Versions<readonly unknown[]>, where: readonly string[]): unknown[] {
    const keys = pick(versions, keysOf);
    const items = pick(versions, (list) => new Map(keysOf(list).map((key, at) => [key, list[at]])));
    return this.order(keys, where).flatMap((key, at) => {
      const item = pick(items, (all) => all.get(key));
      const value = this.value(item, [...where, nameOf(item.mine ?? item.theirs, at)]);
      return value === undefined ? [] : [value];
    });
  }

  /** The order of the side that has moved items. What only the other side has comes after its neighbour there. */
  private order(keys: Versions<readonly string[]>, where: readonly string[]): string[] {
    const sets = Object.values(keys).map((list) => new Set(list));
    const { base, mine, theirs } = pick(keys, (list) => list.filter((key) => sets.every((set) => set.has(key))).join());
    const clashes = mine !== base && theirs !== base && mine !== theirs;
    if (clashes) this.clash(where, "you and the file have put them in different orders");
    const leader = clashes ? this.prefer : mine === base ? "theirs" : "mine";
    const order = [...keys[leader]];
    const led = new Set(order);
    const others = keys[leader === "mine" ? "theirs" : "mine"];
    for (const [at, key] of others.entries())
      if (!led.has(key)) order.splice(order.indexOf(others[at - 1]) + 1, 0, key);
    return order;
  }
}
