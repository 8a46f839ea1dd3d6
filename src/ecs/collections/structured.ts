import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped } from "../../base/wording.ts";
import type { Renumber } from "../column.ts";
import { checkedSerial } from "../encoding.ts";
import type { Field } from "../fields.ts";
import type { World } from "../world.ts";
import { areSameItems, type Collection, CollectionColumn, collectionsByView } from "./collection-column.ts";

/** Lets a structured field serialize further types of value. */
export interface Extension {
  /** How many of the top levels the engine makes itself. They are plain and held nowhere else, so need no checks. */
  readonly ownLevels: number;
  /** The parts from which `unpack` can make the value again, or undefined for what cannot be held. */
  pack(value: unknown): unknown[] | undefined;
  unpack(parts: unknown[], world: World): unknown;
  /** A label for an array or a plain object that is also held elsewhere, so that a read can keep its identity. */
  label(value: object): string | undefined;
  /** Returns the object with this label, or `copy`, which is about to be filled with the serialized content. */
  resolve(label: string, copy: object, world: World): object;
  /** The list, dictionary or grid that was written as this field of the entity with this serial. */
  field(column: CollectionColumn, serial: number, world: World): unknown;
}

/** A value that a structured field cannot hold. */
export class Unstorable extends Error {
  /** The keys that lead to it, from the top. */
  readonly path: (string | number)[] = [];

  /** `what` is a noun with its article, such as "a function". `Class` is given for an instance. */
  constructor(
    readonly what: string,
    readonly Class?: unknown,
  ) {
    super(`${what} cannot be part of a game's state`);
  }
}

/**
 * A field for one value made of numbers, text, flags, entities, collections, arrays and plain objects. A write
 * serializes it. Each read makes a new copy, in which objects that were shared are shared again.
 */
export function structured(extension?: Extension): Field<unknown> {
  return { type: "structured", initial: undefined, extension, Column: StructuredColumn };
}

/** A serialized value, depth first, as pairs of a tag and its argument. */
type Tokens = readonly (string | number | boolean | null)[];

const DEEPEST = 500;

class Writer {
  readonly tokens: Tokens[number][] = [];
  /** Arrays and plain objects are numbered in the order in which they are written. */
  private count = 0;
  private readonly met = new Map<object, number>();

  constructor(
    private readonly world: World,
    private readonly extension: Extension | undefined,
  ) {}

  write(value: unknown, depth: number): void {
    const { tokens } = this;
    if (depth > DEEPEST) throw new Unstorable(`a value that is nested past the limit of ${DEEPEST} levels`);
    if (tokens.length > 2 * LIMITS.items)
      throw new Unstorable(`a value past the limit of ${grouped(LIMITS.items)} parts`);
    if (value === undefined) tokens.push("undefined", 0);
    else if (value === null || typeof value === "string" || typeof value === "boolean") tokens.push("plain", value);
    else if (typeof value === "number") this.writeNumber(value);
    else if (this.world.handles.owns(value)) tokens.push("entity", value.$serial);
    else if (depth < (this.extension?.ownLevels ?? 0)) this.writeOwn(value, depth);
    else this.writeObject(value, depth);
  }

  private writeNumber(value: number): void {
    if (Object.is(value, -0)) this.tokens.push("number", "-0");
    else if (Number.isFinite(value)) this.tokens.push("plain", value);
    else this.tokens.push("number", String(value));
  }

  private writeOwn(value: object, depth: number): void {
    this.count++;
    if (Array.isArray(value)) this.writeList("array", value, depth);
    else this.writeEntries(Object.getPrototypeOf(value) ? "object" : "bare", value, Object.keys(value), depth);
  }

  private writeObject(value: object, depth: number): void {
    const { tokens, met, world } = this;
    const live = collectionsByView.get(value);
    const prototype = Object.getPrototypeOf(value);
    if (met.has(value)) tokens.push("again", met.get(value) as number);
    else if (live?.collection.owner)
      tokens.push("field", world.serialOf(live.collection.owner), "plain", live.column.path);
    else if (prototype === Array.prototype && Array.isArray(value)) {
      this.meet(value);
      if (Object.values(value).length === value.length) this.writeList("array", value, depth);
      // It has holes or named properties, as the result of a regular expression does.
      else this.writeEntries("sparse", value, [...Object.keys(value), "length"], depth);
    } else if (!live && (prototype === Object.prototype || prototype === null) && isData(value)) {
      this.meet(value);
      this.writeEntries(prototype === null ? "bare" : "object", value, Object.keys(value), depth);
    } else {
      const parts = this.extension?.pack(value);
      if (parts) this.writeList("extended", parts, depth);
      else if (live) throw new Unstorable("a dictionary or a grid that was replaced or freed");
      else if (prototype === Object.prototype) throw new Unstorable("an object with a getter or a hidden property");
      else if (typeof value !== "object") throw new Unstorable(`a ${typeof value}`);
      else throw new Unstorable(`a ${prototype?.constructor?.name}`, prototype?.constructor);
    }
  }

  private meet(value: object): void {
    this.met.set(value, this.count++);
    const label = this.extension?.label(value);
    if (label !== undefined) this.tokens.push("label", label);
  }

  private writeEntries(tag: string, object: object, keys: readonly string[], depth: number): void {
    this.tokens.push(tag, keys.length);
    for (const key of keys) {
      this.tokens.push("plain", key);
      this.writeAt(key, (object as Record<string, unknown>)[key], depth);
    }
  }

  private writeList(tag: string, items: readonly unknown[], depth: number): void {
    this.tokens.push(tag, items.length);
    for (let index = 0; index < items.length; index++) this.writeAt(index, items[index], depth);
  }

  private writeAt(key: string | number, value: unknown, depth: number): void {
    try {
      this.write(value, depth + 1);
    } catch (error) {
      if (error instanceof Unstorable) error.path.unshift(key);
      throw error;
    }
  }
}

/** Whether copying its entries copies the whole object. An iterator, for example, keeps state under a symbol. */
const isData = (value: object): boolean =>
  Reflect.ownKeys(value).every((key) => {
    const property = Object.getOwnPropertyDescriptor(value, key) as PropertyDescriptor;
    return typeof key === "string" && property.enumerable && "value" in property;
  });

class Reader {
  private at = 0;
  private readonly met: object[] = [];

  constructor(
    private readonly tokens: Tokens,
    private readonly world: World,
    private readonly extension: Extension | undefined,
  ) {}

  read(label?: string): unknown {
    const { tokens, world } = this;
    const tag = tokens[this.at++];
    const given = tokens[this.at++] as number;
    switch (tag) {
      case "plain":
        return given;
      case "undefined":
        return undefined;
      case "number":
        return Number(given);
      case "again":
        return this.met[given];
      case "entity":
        return world.handles.withSerial(given);
      case "field": {
        const path = this.read();
        const column = world.collectionColumns.find((each) => each.path === path);
        return column && (this.extension?.field(column, given, world) ?? column.get(world.entityOf(given)));
      }
      case "label":
        return this.read(String(given));
      case "array": {
        const copy: unknown[] = [];
        const array = this.meet(copy, label);
        this.readList(copy, given);
        return array;
      }
      case "object":
      case "sparse":
      case "bare": {
        const copy = tag === "object" ? {} : tag === "sparse" ? [] : Object.create(null);
        const object = this.meet(copy, label);
        this.readEntries(copy, given);
        return object;
      }
      case "extended":
        return this.extension?.unpack(this.readList([], given), world);
    }
    throw new GridotError("a stored value is malformed");
  }

  private meet(copy: object, label: string | undefined): object {
    const value = label !== undefined && this.extension ? this.extension.resolve(label, copy, this.world) : copy;
    this.met.push(value);
    return value;
  }

  private readList(items: unknown[], length: number): unknown[] {
    for (let index = 0; index < length; index++) items.push(this.read());
    return items;
  }

  private readEntries(object: Record<string, unknown>, size: number): void {
    for (let index = 0; index < size; index++) {
      const key = this.read() as string;
      const value = this.read();
      if (key !== "__proto__") object[key] = value;
      else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
    }
  }
}

function renumbered(tokens: Tokens, renumber: Renumber): Tokens {
  const isSerial = (at: number): boolean => at % 2 === 1 && (tokens[at - 1] === "entity" || tokens[at - 1] === "field");
  return tokens.map((token, at) => (isSerial(at) ? renumber(checkedSerial(token)) : token));
}

export class StructuredColumn extends CollectionColumn<Tokens, never> {
  /** Whether the value holds an object whose label begins with `prefix`. */
  hasLabel(id: number, prefix: string): boolean {
    const tokens = this.contentOf(id);
    for (let at = 0; at < tokens.length; at += 2)
      if (tokens[at] === "label" && String(tokens[at + 1]).startsWith(prefix)) return true;
    return false;
  }

  /** Whether the value holds a live list, dictionary or grid that passes `test`. */
  hasField(id: number, test: (serial: number, path: string) => boolean): boolean {
    const tokens = this.contentOf(id);
    return tokens.some(
      (tag, at) => at % 2 === 0 && tag === "field" && test(tokens[at + 1] as number, tokens[at + 3] as string),
    );
  }

  /** Without the labels: the hash in a save covers values, and not which of them are the same object. */
  override hashedText(id: number): string {
    return JSON.stringify(this.contentOf(id).filter((_, at, tokens) => tokens[at & ~1] !== "label"));
  }

  override get(id: number): unknown {
    return this.viewOf({ owner: id, content: this.contentOf(id) });
  }

  override plain(id: number): unknown {
    return this.stored(id);
  }

  protected empty(): Tokens {
    return [];
  }

  protected accept(value: unknown): Tokens {
    const writer = new Writer(this.world, this.field.extension);
    if (value !== undefined) writer.write(value, 0);
    return writer.tokens;
  }

  protected copy(tokens: Tokens): Tokens {
    return tokens;
  }

  protected areEqual(a: Tokens, b: Tokens): boolean {
    return areSameItems(a, b);
  }

  protected sizeOf(tokens: Tokens): number {
    return tokens.length;
  }

  /** A value is only ever replaced whole. */
  protected apply(_tokens: Tokens, patch: never): never {
    return patch;
  }

  protected viewOf({ content }: Collection<Tokens>): unknown {
    return content.length === 0 ? undefined : new Reader(content, this.world, this.field.extension).read();
  }

  protected toStored(tokens: Tokens, renumber: Renumber): unknown {
    return tokens.length === 0 ? null : renumbered(tokens, renumber);
  }

  protected fromStored(stored: unknown, renumber: Renumber): Tokens {
    if (!Array.isArray(stored)) throw new GridotError(`${this.path} is malformed`);
    return renumbered(stored, renumber);
  }
}
