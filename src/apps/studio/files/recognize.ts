// A file on disk holds no ids, so each time it is read, its items are matched with those that it held before.

import { followLevel, type LevelData } from "../../../game/identity.ts";
import { isObject, type JsonObject } from "../../../scene/json/document.ts";
import { idOf, isEqual, valueAt, withId } from "./data.ts";

/** For each item of `fresh`, the item of `known` that it is. */
export type Matcher = (known: readonly unknown[], fresh: readonly unknown[]) => unknown[];

/** With more changed levels than this, the file is another one, and comparing each with each would take long. */
const MOST_FOLLOWED = 50;

/** For a file that has just been written from `known`. */
export const byPlace: Matcher = (known) => [...known];

/** Unchanged items first; then a level by its likeness, a node by its name, and anything else by what stands before it. */
const byContent: Matcher = (known, fresh) => {
  const unmatched = new Map<string, number[]>();
  for (const [at, item] of known.entries()) {
    const text = JSON.stringify(item);
    unmatched.set(text, [...(unmatched.get(text) ?? []), at]);
  }
  const matches = fresh.map((item) => unmatched.get(JSON.stringify(item))?.shift());
  const changed = [...unmatched.values()].flat().sort((a, b) => a - b);
  const asLevels = (list: readonly unknown[]): LevelData[] =>
    list.map((item) => (isObject(item) && item.map ? item : { title: item }));
  const find = (item: JsonObject, was: number): number => {
    if (item.map) return changed.length > MOST_FOLLOWED ? -1 : followLevel(asLevels(known), was, asLevels(fresh));
    return fresh.findIndex((other, at) => {
      if (matches[at] !== undefined || !isObject(other) || other.map) return false;
      return item.name === other.name && (item.name !== undefined || (at === 0 ? -1 : matches[at - 1]) === was - 1);
    });
  };
  for (const was of changed) {
    const at = isObject(known[was]) ? find(known[was], was) : -1;
    if (at >= 0) matches[at] ??= was;
  }
  return matches.map((was) => known[was ?? -1]);
};

/** `fresh` with the ids of `known`. What has not changed is the very same object, which makes comparing quick. */
export function recognize(fresh: unknown, known?: unknown, match = byContent): unknown {
  if (isEqual(fresh, known)) return known;
  if (isObject(fresh))
    return Object.fromEntries(
      Object.entries(fresh).map(([key, value]) => [key, recognize(value, valueAt(known, [key]), match)]),
    );
  if (!Array.isArray(fresh) || !fresh.some(isObject)) return fresh;
  const matches = Array.isArray(known) ? match(known, fresh) : [];
  return fresh.map((item, at) => {
    const was = matches[at];
    const now = recognize(item, was, match);
    return now === was || !isObject(now) ? now : withId(now, isObject(was) ? idOf(was) : undefined);
  });
}
