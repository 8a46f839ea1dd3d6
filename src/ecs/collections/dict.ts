import { GridotError } from "../../base/errors.ts";
import type { Renumber } from "../column.ts";
import type { Field } from "../fields.ts";
import { type Collection, CollectionColumn } from "./collection-column.ts";
import { INSPECT, type Item, ItemCodec, itemField } from "./items.ts";

/** A Map from text to one field's values, which iterates in the order of its keys. Assigning a Map copies it. */
export function dict<T>(of: Field<T>, initial: Readonly<Record<string, NoInfer<T>>> = {}): Field<Map<string, T>> {
  return { type: "dict", initial: new Map(Object.entries(initial)), of: itemField("dict", of), Column: DictColumn };
}

/** Sets a key, or with `undefined` deletes it. */
interface Entry {
  readonly key: string;
  readonly item: Item | undefined;
}

class SortedMap {
  private sorted: readonly string[] | null = null;

  constructor(readonly items = new Map<string, Item>()) {}

  /** Sorted, so that iteration does not depend on the order of insertion. */
  get keys(): readonly string[] {
    this.sorted ??= [...this.items.keys()].sort();
    return this.sorted;
  }

  /** Returns the entry that undoes this one. */
  enter({ key, item }: Entry): Entry {
    const old = this.items.get(key);
    if (item === undefined) this.items.delete(key);
    else this.items.set(key, item);
    if (item === undefined || old === undefined) this.sorted = null;
    return { key, item: old };
  }
}

class DictColumn extends CollectionColumn<SortedMap, Entry> {
  readonly items = new ItemCodec(this.world, this.field.of as Field, this.path);

  override plain(id: number): unknown {
    return Object.fromEntries((this.stored(id) ?? []) as [string, unknown][]);
  }

  checkedKey(key: unknown): string {
    if (typeof key === "string") return key;
    throw new GridotError(`the keys of ${this.path} must be text; use String(key)`);
  }

  protected empty(): SortedMap {
    return new SortedMap();
  }

  protected accept(value: unknown): SortedMap {
    if (!(value instanceof Map)) throw new GridotError(`${this.path} must be a Map`);
    this.items.assertRoom(value.size);
    return new SortedMap(new Map(Array.from(value, ([key, item]) => [this.checkedKey(key), this.items.encode(item)])));
  }

  protected copy({ items }: SortedMap): SortedMap {
    return new SortedMap(new Map(items));
  }

  protected areEqual(a: SortedMap, b: SortedMap): boolean {
    return a.items.size === b.items.size && [...a.items].every(([key, item]) => b.items.get(key) === item);
  }

  protected sizeOf({ items }: SortedMap): number {
    return items.size;
  }

  protected apply(map: SortedMap, entry: Entry): Entry {
    return map.enter(entry);
  }

  protected viewOf(collection: Collection<SortedMap>): unknown {
    return dictView(this, collection);
  }

  protected toStored({ keys, items }: SortedMap, renumber: Renumber): unknown {
    return items.size === 0 ? null : keys.map((key) => [key, this.items.toStored(items.get(key) as Item, renumber)]);
  }

  protected fromStored(stored: unknown, renumber: Renumber): SortedMap {
    const { items } = this;
    const pairs = items.listed(stored).map((pair) => items.listed(pair));
    return new SortedMap(new Map(pairs.map(([key, item]) => [this.checkedKey(key), items.fromStored(item, renumber)])));
  }
}

/** A real Map, so that `instanceof` works, whose methods read and write the collection. */
function dictView(column: DictColumn, collection: Collection<SortedMap>): Map<string, unknown> {
  const map = collection.content;
  const { items } = column;
  const view = new Map<string, unknown>();

  function* entries(): Generator<[string, unknown]> {
    for (const key of map.keys) if (map.items.has(key)) yield [key, methods.get(key)];
  }

  function enter(key: string, item: Item | undefined): boolean {
    const changes = map.items.get(key) !== item;
    if (changes) column.change(collection, { key, item });
    return changes;
  }

  const methods = {
    has: (key: string) => map.items.has(key),
    get(key: string): unknown {
      const item = map.items.get(key);
      return item === undefined ? undefined : items.decode(item);
    },
    set(key: string, value: unknown) {
      if (!map.items.has(column.checkedKey(key))) items.assertRoom(map.items.size + 1);
      enter(key, items.encode(value));
      return view;
    },
    delete: (key: string) => enter(key, undefined),
    clear() {
      for (const key of map.keys) enter(key, undefined);
    },
    forEach(visit: (value: unknown, key: string, map: unknown) => void, self?: unknown) {
      for (const [key, value] of entries()) visit.call(self, value, key, view);
    },
    *keys() {
      for (const [key] of entries()) yield key;
    },
    *values() {
      for (const [, value] of entries()) yield value;
    },
    entries,
    [Symbol.iterator]: entries,
    [INSPECT]: () => new Map(entries()),
  };
  for (const name of Reflect.ownKeys(methods)) Object.defineProperty(view, name, { value: Reflect.get(methods, name) });
  // `dict.key = 1` would escape undo, so it must fail at once.
  return Object.freeze(Object.defineProperty(view, "size", { get: () => map.items.size }));
}
