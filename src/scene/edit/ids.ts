// A file on disk holds no ids, so each time it is read, its items are matched with those that it held before.
// Only certain matches are made. An item without one counts as new, and the merge asks if unsaved work depends on it.

import { isObject } from "../json/document.ts";
import { idOf, isEqual, valueAt, withId } from "./data.ts";
import { hasLevelList, isLevel, isSingleLevel, layoutOf, withLevelList } from "./levels.ts";

/** For each item of `fresh`, the item of `known` that it is, if any. */
export type Matcher = (known: readonly unknown[], fresh: readonly unknown[]) => unknown[];

/** For a file that has just been written from `known`, or that can hold only one level. */
export const byPlace: Matcher = (known) => [...known];

/** A level is identified by its rows, a node by its name, and anything else by its whole value. */
const identityOf = (item: unknown): string =>
  isLevel(item) ? layoutOf(item) : JSON.stringify(valueAt(item, ["name"]) ?? item);

function groupByIdentity(items: readonly unknown[]): Map<string, unknown[]> {
  const groups = new Map<string, unknown[]>();
  for (const item of items) groups.set(identityOf(item), [...(groups.get(identityOf(item)) ?? []), item]);
  return groups;
}

/** Items that share an identity, such as two empty rooms, are matched only if none of them has changed. */
export const byContent: Matcher = (known, fresh) => {
  const [before, after] = [known, fresh].map(groupByIdentity);
  return fresh.map((item) => {
    const [old, now] = [before, after].map((groups) => groups.get(identityOf(item)) ?? []);
    return (old.length === 1 && now.length === 1) || isEqual(old, now) ? old[now.indexOf(item)] : undefined;
  });
};

/** A file's `fresh` data with the ids of `known`. What has not changed is the same object, which makes comparing quick. */
export function assignIds(fresh: unknown, known?: unknown, match = byContent): unknown {
  // A level keeps its id when it moves from the top of its file into a list of levels, or back.
  if (hasLevelList(fresh) && isSingleLevel(known)) return itemWithIds(fresh, withLevelList(known), match);
  const isUnlisted = isSingleLevel(fresh) && hasLevelList(known);
  return itemWithIds(fresh, isUnlisted ? match(known.levels, [fresh])[0] : known, match);
}

function itemWithIds(fresh: unknown, known: unknown, match: Matcher): unknown {
  const item = valueWithIds(fresh, known, match);
  return item === known || !isObject(item) ? item : withId(item, isObject(known) ? idOf(known) : undefined);
}

function valueWithIds(fresh: unknown, known: unknown, match: Matcher): unknown {
  if (isEqual(fresh, known)) return known;
  if (isObject(fresh))
    return Object.fromEntries(
      Object.entries(fresh).map(([key, value]) => [key, valueWithIds(value, valueAt(known, [key]), match)]),
    );
  if (!Array.isArray(fresh) || !fresh.some(isObject)) return fresh;
  const matches = Array.isArray(known) ? match(known, fresh) : [];
  return fresh.map((item, at) => itemWithIds(item, matches[at], match));
}
