import { GridotError } from "../../base/errors.ts";
import type { Renumber } from "../column.ts";
import type { Field } from "../fields.ts";
import { type Box, BoxColumn } from "./box-column.ts";
import { INSPECT, type Item, Items, itemField } from "./items.ts";

/** A Map from text to one field's values, which iterates in the order of its keys. Assigning a Map copies it. */
export function dict<T>(of: Field<T>, initial: Readonly<Record<string, NoInfer<T>>> = {}): Field<Map<string, T>> {
  return { type: "dict", initial: new Map(Object.entries(initial)), of: itemField("dict", of), Column: DictColumn };
}

/** Sets a key, or with `undefined` deletes it. */
interface Entry {
  readonly key: string;
  readonly item: Item | undefined;
}

class Table {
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

class DictColumn extends BoxColumn<Table, Entry> {
  readonly items = new Items(this.world, this.field.of as Field, this.path);

  override plain(id: number): unknown {
    return Object.fromEntries((this.stored(id) ?? []) as [string, unknown][]);
  }

  checkedKey(key: unknown): string {
    if (typeof key === "string") return key;
    throw new GridotError(`the keys of ${this.path} must be text; use String(key)`);
  }

  protected empty(): Table {
    return new Table();
  }

  protected accept(value: unknown): Table {
    if (!(value instanceof Map)) throw new GridotError(`${this.path} must be a Map`);
    this.items.assertRoom(value.size);
    return new Table(new Map(Array.from(value, ([key, item]) => [this.checkedKey(key), this.items.encode(item)])));
  }

  protected copy({ items }: Table): Table {
    return new Table(new Map(items));
  }

  protected areEqual(a: Table, b: Table): boolean {
    return a.items.size === b.items.size && [...a.items].every(([key, item]) => b.items.get(key) === item);
  }

  protected sizeOf({ items }: Table): number {
    return items.size;
  }

  protected apply(table: Table, entry: Entry): Entry {
    return table.enter(entry);
  }

  protected viewOf(box: Box<Table>): unknown {
    return dictView(this, box);
  }

  protected toStored({ keys, items }: Table, renumber: Renumber): unknown {
    return items.size === 0 ? null : keys.map((key) => [key, this.items.toStored(items.get(key) as Item, renumber)]);
  }

  protected fromStored(stored: unknown, renumber: Renumber): Table {
    const { items } = this;
    const pairs = items.listed(stored).map((pair) => items.listed(pair));
    return new Table(new Map(pairs.map(([key, item]) => [this.checkedKey(key), items.fromStored(item, renumber)])));
  }
}

/** A real Map, so that `instanceof` works, whose methods read and write the collection. */
function dictView(column: DictColumn, box: Box<Table>): Map<string, unknown> {
  const table = box.content;
  const { items } = column;
  const view = new Map<string, unknown>();

  function* entries(): Generator<[string, unknown]> {
    for (const key of table.keys) if (table.items.has(key)) yield [key, methods.get(key)];
  }

  function enter(key: string, item: Item | undefined): boolean {
    const changes = table.items.get(key) !== item;
    if (changes) column.change(box, { key, item });
    return changes;
  }

  const methods = {
    has: (key: string) => table.items.has(key),
    get(key: string): unknown {
      const item = table.items.get(key);
      return item === undefined ? undefined : items.decode(item);
    },
    set(key: string, value: unknown) {
      if (!table.items.has(column.checkedKey(key))) items.assertRoom(table.items.size + 1);
      enter(key, items.encode(value));
      return view;
    },
    delete: (key: string) => enter(key, undefined),
    clear() {
      for (const key of table.keys) enter(key, undefined);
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
  return Object.freeze(Object.defineProperty(view, "size", { get: () => table.items.size }));
}
