// A `for … of` or `for … in` loop with an await in its body. An iterator cannot be saved, so such a loop counts with an
// index, and reads each item as late as JavaScript would.

import { collectionsByView } from "../../ecs/collections/collection-column.ts";
import { type Constants, isCache } from "../constants/constants.ts";

/** What a loop takes from its subject: the result of one of these methods, or the keys that `for … in` gives. */
export type Part = "keys" | "values" | "entries" | "in";

/** The items of an array, a dictionary or an object that may change in a later tick. */
export class LiveItems {
  constructor(
    private readonly subject: object,
    private readonly part: Part,
    /** Of a dictionary or an object, as the loop began. A key that has been deleted by its turn is skipped. */
    private readonly keys?: string[],
  ) {}

  /** The constructor's arguments, to be stored. A dictionary that is no longer a field is stored as its entries. */
  get parts(): ConstructorParameters<typeof LiveItems> {
    const { subject, part, keys } = this;
    const isDetached = subject instanceof Map && !collectionsByView.get(subject)?.collection.owner;
    return [isDetached ? Object.fromEntries(subject) : subject, part, keys];
  }

  has(index: number): boolean {
    const { subject, keys } = this;
    if (!keys) return index < (subject as unknown[]).length;
    const isThere = (key: string): boolean => (subject instanceof Map ? subject.has(key) : Object.hasOwn(subject, key));
    while (index < keys.length && !isThere(keys[index])) keys.splice(index, 1);
    return index < keys.length;
  }

  at(index: number): unknown {
    const { subject, part, keys } = this;
    const key = keys ? keys[index] : index;
    if (part === "keys" || part === "in") return key;
    const value = subject instanceof Map ? subject.get(key) : Reflect.get(subject, key);
    return part === "values" ? value : [key, value];
  }
}

/** What a waiting method keeps for one loop. */
type Items = unknown[] | LiveItems;

/** Reading these ahead runs no script. What they iterate over is a constant, or cannot outlast the tick. */
const BUILT_IN_ITERATOR = /^\[object (Map|Set) Iterator]$/;

/** The loops of one tree. */
export class Loops {
  /** The items that loops have taken so far from iterators, in this tick. */
  private readonly unfinished = new Map<unknown[], Iterator<unknown>>();

  constructor(private readonly constants: Constants | undefined) {}

  /** The items of `subject`, or of `subject[part]()`. */
  begin(subject: object, part?: Part): Items {
    if (part === "in") {
      const keys: string[] = [];
      for (const key in subject) keys.push(key);
      return isPlain(subject) && this.mayChange(subject) ? new LiveItems(subject, part, keys) : keys;
    }
    if (subject instanceof Map && collectionsByView.has(subject))
      return new LiveItems(subject, part ?? "entries", [...subject.keys()]);
    if (Array.isArray(subject)) {
      if (!part) return subject;
      return this.mayChange(subject) ? new LiveItems(subject, part) : [...subject[part]()];
    }
    if (part) return this.begin((subject as Map<unknown, unknown>)[part]());
    if (!(Symbol.iterator in Object(subject))) throw new TypeError(`${String(subject)} is not iterable`);
    const iterator = (subject as Iterable<unknown>)[Symbol.iterator]();
    const items: unknown[] = [];
    this.unfinished.set(items, iterator);
    // A generator cannot be saved halfway, and no script may run once the tick is ending.
    if (!BUILT_IN_ITERATOR.test(Object.prototype.toString.call(iterator))) this.takeRest(items);
    return items;
  }

  /** Whether there is an item at `index`, which is the next one. */
  has(items: Items, index: number): boolean {
    return Array.isArray(items) ? index < items.length || this.takeNext(items) : items.has(index);
  }

  /** Ends the tick: takes the remaining items of each iterator, so that they can be saved. */
  finish(): void {
    for (const items of this.unfinished.keys()) this.takeRest(items);
  }

  /** For a tick that is taken back. */
  forget(): void {
    if (this.unfinished.size > 0) this.unfinished.clear();
  }

  private takeRest(items: unknown[]): void {
    const iterator = this.unfinished.get(items) as Iterator<unknown>;
    this.unfinished.delete(items);
    for (let next = iterator.next(); !next.done; next = iterator.next()) items.push(next.value);
  }

  private takeNext(items: unknown[]): boolean {
    const next = this.unfinished.get(items)?.next();
    if (next && !next.done) return items.push(next.value) > 0;
    this.unfinished.delete(items);
    return false;
  }

  private mayChange(subject: object): boolean {
    return !isCache(subject) && this.constants?.pathOf(subject) === undefined;
  }
}

const isPlain = (value: unknown): boolean =>
  Array.isArray(value) || (Object(value) === value && [Object.prototype, null].includes(Object.getPrototypeOf(value)));
