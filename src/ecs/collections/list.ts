import { GridotError } from "../../base/errors.ts";
import type { Renumber } from "../column.ts";
import type { Field } from "../fields.ts";
import { areSameItems, type Collection, CollectionColumn } from "./collection-column.ts";
import { Deque, type Splice } from "./deque.ts";
import { INSPECT, type Item, ItemCodec, itemField } from "./items.ts";

/** An array of one field's values. Its methods change the world in place; assigning an array copies it. */
export function list<T>(of: Field<T>, initial: readonly NoInfer<T>[] = []): Field<T[]> {
  return { type: "list", initial: [...initial], of: itemField("list", of), Column: ListColumn };
}

class ListColumn extends CollectionColumn<Deque<Item>, Splice<Item>> {
  readonly items = new ItemCodec(this.world, this.field.of as Field, this.path);

  override plain(id: number): unknown {
    return this.stored(id) ?? [];
  }

  protected empty(): Deque<Item> {
    return new Deque();
  }

  protected accept(value: unknown): Deque<Item> {
    if (!Array.isArray(value)) throw new GridotError(`${this.path} must be an array`);
    this.items.assertRoom(value.length);
    return new Deque(Array.from(value, (item) => this.items.encode(item)));
  }

  protected copy(content: Deque<Item>): Deque<Item> {
    return new Deque(content.slice());
  }

  protected areEqual(a: Deque<Item>, b: Deque<Item>): boolean {
    return a.length === b.length && areSameItems(a.slice(), b.slice());
  }

  protected sizeOf(content: Deque<Item>): number {
    return content.length;
  }

  protected apply(content: Deque<Item>, patch: Splice<Item>): Splice<Item> {
    if (patch.count > 1) this.journal.weight += patch.count;
    return content.splice(patch);
  }

  protected viewOf(collection: Collection<Deque<Item>>): unknown {
    return new ListView(this, collection).array;
  }

  protected toStored(content: Deque<Item>, renumber: Renumber): unknown {
    return content.length === 0 ? null : content.slice().map((item) => this.items.toStored(item, renumber));
  }

  protected fromStored(stored: unknown, renumber: Renumber): Deque<Item> {
    return new Deque(this.items.listed(stored).map((item) => this.items.fromStored(item, renumber)));
  }
}

/** Parses a property key as an array index, or returns NaN. */
function indexOf(key: string | symbol): number {
  return typeof key === "string" && key.charCodeAt(0) <= 57 && String(+key >>> 0) === key ? +key : Number.NaN;
}

/**
 * Makes a collection behave as an array. Array's own methods work through the proxy, except those that change the
 * length, which are implemented here.
 */
class ListView implements ProxyHandler<unknown[]> {
  readonly array: unknown[];
  private readonly content: Deque<Item>;
  private readonly items: ItemCodec;

  constructor(
    private readonly column: ListColumn,
    private readonly collection: Collection<Deque<Item>>,
  ) {
    this.content = collection.content;
    this.items = column.items;
    const printed = Object.defineProperty([], INSPECT, { value: () => this.slice(0), configurable: true });
    this.array = new Proxy(printed, this);
  }

  get(target: unknown[], key: string | symbol): unknown {
    const { content } = this;
    switch (key) {
      case "length":
        return content.length;
      case "push":
        return (...values: unknown[]) => this.insert(content.length, values);
      case "unshift":
        return (...values: unknown[]) => this.insert(0, values);
      case "pop":
        return () => this.take(content.length - 1);
      case "shift":
        return () => this.take(0);
      case "splice":
        return (...args: unknown[]) => this.splice(args);
      case Symbol.iterator:
        return () => this.values();
    }
    const index = indexOf(key);
    return index < content.length ? this.items.decode(content.at(index)) : Reflect.get(target, key);
  }

  set(_target: unknown[], key: string | symbol, value: unknown): boolean {
    const { length } = this.content;
    const index = key === "length" ? indexOf(String(value)) : indexOf(key);
    if (!(index <= length))
      throw new GridotError(`${this.column.path} has ${length} items and no gaps, so ${String(key)} cannot be set`);
    if (key === "length") this.replace(index, length - index, []);
    else this.replace(index, index < length ? 1 : 0, [value]);
    return true;
  }

  has(target: unknown[], key: string | symbol): boolean {
    return indexOf(key) < this.content.length || key in target;
  }

  ownKeys(): string[] {
    return [...Array.from({ length: this.content.length }, (_, index) => String(index)), "length"];
  }

  getOwnPropertyDescriptor(target: unknown[], key: string | symbol): PropertyDescriptor | undefined {
    const isItem = indexOf(key) < this.content.length;
    if (!isItem && key !== "length") return undefined;
    return { value: this.get(target, key), writable: true, enumerable: isItem, configurable: isItem };
  }

  deleteProperty(): never {
    throw new GridotError(`${this.column.path} can have no gaps; use splice to take an item out`);
  }

  defineProperty(): boolean {
    return false;
  }

  preventExtensions(): boolean {
    return false;
  }

  private *values(): Generator<unknown> {
    for (let index = 0; index < this.content.length; index++) yield this.items.decode(this.content.at(index));
  }

  private slice(start: number, end?: number): unknown[] {
    return this.content.slice(start, end).map((item) => this.items.decode(item));
  }

  private insert(at: number, values: readonly unknown[]): number {
    this.replace(at, 0, values);
    return this.content.length;
  }

  private take(at: number): unknown {
    if (this.content.length === 0) return undefined;
    const value = this.items.decode(this.content.at(at));
    this.replace(at, 1, []);
    return value;
  }

  private splice(args: readonly unknown[]): unknown[] {
    const { length } = this.content;
    const within = (value: unknown, least: number, most: number): number =>
      Math.min(Math.max(Math.trunc(Number(value)) || 0, least), most);
    const start = within(args[0], -length, length);
    const at = start < 0 ? length + start : start;
    const count = args.length === 1 ? length - at : within(args[1], 0, length - at);
    const removed = this.slice(at, at + count);
    this.replace(at, count, args.slice(2));
    return removed;
  }

  private replace(at: number, count: number, values: readonly unknown[]): void {
    const { content } = this;
    this.items.assertRoom(content.length - count + values.length);
    const items = values.map((value) => this.items.encode(value));
    if (count === items.length && items.every((item, index) => item === content.at(at + index))) return;
    this.column.change(this.collection, { at, count, items });
  }
}
