// A three-way merge of one file's data: the editor's changes and the disk's, both made to the same base.

import { quote } from "../../../base/wording.ts";
import { idOf, isEqual, keysOf, valueAt } from "../../../scene/edit/data.ts";
import {
  hasLevelList,
  isLevel,
  isSingleLevel,
  type Level,
  layoutOf,
  withLevelList,
} from "../../../scene/edit/levels.ts";
import { isObject, type JsonObject } from "../../../scene/json/document.ts";
import { mergeLayouts } from "./merge-rows.ts";

type Side = "mine" | "theirs";
export type Versions<T> = Readonly<Record<"base" | Side, T>>;

/** "both" merges a level's rows cell by cell. */
export type Answer = Side | "both";

/** The key of every conflict that is not about a level's rows. Those are answered together. */
export const VALUES = 0;

/** A place that both sides changed. */
export interface Conflict {
  /** The level's id, or `VALUES`. */
  readonly key: number;
  readonly message: string;
  /** A level with unsaved changes whose rows the file has changed, or, without `theirs`, no longer has. */
  readonly level?: {
    readonly base: unknown;
    readonly mine: Level;
    readonly theirs?: Level;
    /** The rows merged, if their sizes allow it. */
    readonly both?: Level;
    /** The cells that the two sides painted differently, in words. `both` has the editor's there. */
    readonly overlap?: string;
  };
}

export type Resolver = (conflict: Conflict) => Answer;

/** Lists of plain values whose items come and go one by one. Any other is a single value. */
const LISTS_OF_FILES = ["levels", "scripts"];

/** These go together: a target must fit its map, and a solution both. */
const DRAWN_KEYS = ["map", "target", "solution"];

export function merge(versions: Versions<unknown>, resolve: Resolver): unknown {
  // If one side has turned a single level into a list of levels, the other side's changes belong to the listed level.
  const all = Object.values(versions);
  const needsList =
    all.some(hasLevelList) && !isEqual(versions.base, versions.mine) && !isEqual(versions.base, versions.theirs);
  const alike = pick(versions, (data) => (needsList && isSingleLevel(data) ? withLevelList(data) : data));
  return new Merger(resolve).value(alike, []);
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

const shown = (value: unknown): string =>
  typeof value === "string" ? quote(value) : quote(JSON.stringify(value)).slice(1, -1);

function difference({ mine, theirs }: Versions<unknown>): string {
  if (mine === undefined) return "you deleted it, and the file has changed it";
  if (theirs === undefined) return "you changed it, and the file no longer has it";
  return `yours is ${shown(mine)}, the file's is ${shown(theirs)}`;
}

class Merger {
  constructor(private readonly resolve: Resolver) {}

  /** `where` names the value, from the outside in. */
  value(versions: Versions<unknown>, where: readonly string[]): unknown {
    const { base, mine, theirs } = versions;
    if (isEqual(mine, base) || isEqual(mine, theirs)) return theirs;
    if (isEqual(theirs, base)) return mine;
    if (isObject(mine) && isObject(theirs))
      return this.object({ base: isObject(base) ? base : {}, mine, theirs }, where);
    const key = where.at(-1) ?? "";
    if (Array.isArray(mine) && Array.isArray(theirs) && (LISTS_OF_FILES.includes(key) || mine.some(isObject)))
      return this.list({ base: Array.isArray(base) ? base : [], mine, theirs }, where);
    const level = isLevel(mine) && theirs === undefined ? { base, mine } : undefined;
    return this.ask(where, difference(versions), level) === "mine" ? mine : theirs;
  }

  private ask(where: readonly string[], words: string, level?: Conflict["level"]): Answer {
    const message = where.length > 0 ? `${where.join(" › ")}: ${words}` : words;
    return this.resolve({ key: level ? idOf(level.mine) : VALUES, message, level });
  }

  private object(versions: Versions<JsonObject>, where: readonly string[]): JsonObject {
    const merged = { ...versions.theirs, ...versions.mine };
    const drawn = this.chooseRows(versions, where);
    for (const key of Object.keys(merged)) {
      const values = pick(versions, (object) => valueAt(object, [key]));
      merged[key] = drawn && DRAWN_KEYS.includes(key) ? drawn[key] : this.value(values, [...where, key]);
      if (merged[key] === undefined) delete merged[key];
    }
    return merged;
  }

  /** If both sides changed a level's rows, the file's may be another level by now, so only the user can tell. */
  private chooseRows({ base, mine, theirs }: Versions<JsonObject>, where: readonly string[]): Level | undefined {
    if (!isLevel(mine) || !isLevel(theirs) || new Set([base, mine, theirs].map(layoutOf)).size < 3) return undefined;
    const level = { base, mine, theirs, ...mergeLayouts({ base, mine, theirs }) };
    return level[this.ask(where, "you and the file have both changed its rows", level)] ?? theirs;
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
    const bothMoved = mine !== base && theirs !== base && mine !== theirs;
    const keepsMine = bothMoved
      ? this.ask(where, "you and the file have put them in different orders") === "mine"
      : mine !== base;
    const leader = keepsMine ? "mine" : "theirs";
    const order = [...keys[leader]];
    const led = new Set(order);
    const others = keys[leader === "mine" ? "theirs" : "mine"];
    for (const [at, key] of others.entries())
      if (!led.has(key)) order.splice(order.indexOf(others[at - 1]) + 1, 0, key);
    return order;
  }
}
