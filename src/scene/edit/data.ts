// A file's content as plain data. It is never changed in place, so an undo step shares all that it does not change.

import { depthOf, isObject, type JsonObject, type Path } from "../json/document.ts";

/** A file's root and each object in a list have an id under this key, which stays when they are moved or changed. */
const ID = Symbol("id");
let lastId = 0;

export const idOf = (item: object): number => (item as { [ID]: number })[ID];

/** Without `id`, the copy is a new item. */
export const withId = <T extends object>(item: T, id = ++lastId): T => ({ ...item, [ID]: id });

/** A unique key for each item of a list: an object's id, or else the value and the number of its occurrence. */
export function keysOf(list: readonly unknown[]): string[] {
  const counts = new Map<string, number>();
  return list.map((item) => {
    const key = isObject(item) && idOf(item) ? `#${idOf(item)}` : JSON.stringify(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return `${key}/${counts.get(key)}`;
  });
}

export const isRows = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length > 0 && value.every((row) => typeof row === "string");

export const isRowsKey = (key: unknown): boolean => key === "map" || key === "target";

/** The order of keys does not count, and neither do ids. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => isEqual(item, b[at]));
  return isObject(a) && isObject(b) && Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
}

export function valueAt(data: unknown, path: Path): unknown {
  if (depthOf(data, path) < path.length) return undefined;
  return path.reduce((value, step) => (value as JsonObject)[step], data);
}

/** A copy of `data` with a value set, or without the key if `value` is undefined. Missing objects on the way are made. */
export function withValue(data: unknown, path: Path, value: unknown): unknown {
  if (isEqual(valueAt(data, path), value)) return data;
  if (path.length === 0) return value;
  const [step, ...rest] = path;
  const inner = withValue(valueAt(data, [step]), rest, value);
  if (Array.isArray(data) && typeof step === "number") return data.with(step, inner);
  const copy: JsonObject = { ...(isObject(data) ? data : {}), [step]: inner };
  if (inner === undefined) delete copy[step];
  return copy;
}

/** How many lines `before` and `after` have in common at their start, and then at their end. */
export function commonEnds(before: readonly string[], after: readonly string[]): { head: number; tail: number } {
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && before[head] === after[head]) head++;
  while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { head, tail };
}
