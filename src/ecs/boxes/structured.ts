import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped } from "../../base/wording.ts";
import type { Renumber } from "../column.ts";
import { checkedSerial } from "../encoding.ts";
import type { Field } from "../fields.ts";
import type { World } from "../world.ts";
import { areSameItems, type Box, BoxColumn, viewed } from "./box-column.ts";

/** Teaches a structured field to hold further kinds of value. */
export interface Extension {
  /** The parts from which `unpack` can make the value again, or undefined for what cannot be held. */
  pack(value: unknown): unknown[] | undefined;
  unpack(parts: unknown[], world: World): unknown;
}

/** A value that a structured field cannot hold. */
export class Unstorable extends Error {
  /** The keys that lead to it, from the top. */
  readonly path: (string | number)[] = [];

  /** `what` is a noun with its article, such as "a function". */
  constructor(readonly what: string) {
    super(`${what} cannot be part of a game's state`);
  }
}

/**
 * One value made of numbers, text, flags, entities, live lists, arrays and plain objects. Writing copies it in, and each
 * read makes a new copy, in which the parts that were shared are shared again.
 */
export function structured(extension?: Extension): Field<unknown> {
  return { type: "structured", initial: undefined, extension, Column: StructuredColumn };
}

/** A value in the order of a walk through it: a tag, what that tag needs, and so on. */
type Tokens = readonly (string | number | boolean | null)[];

const DEEPEST = 500;

class Writer {
  readonly tokens: Tokens[number][] = [];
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
    else if (typeof value !== "number") this.writeObject(value as object, depth);
    else if (Object.is(value, -0)) tokens.push("number", "-0");
    else if (Number.isFinite(value)) tokens.push("plain", value);
    else tokens.push("number", String(value));
  }

  private writeObject(value: object, depth: number): void {
    const { tokens, met, world } = this;
    const live = viewed.get(value);
    const prototype = Object.getPrototypeOf(value);
    if (met.has(value)) tokens.push("again", met.get(value) as number);
    else if (live?.box.owner) tokens.push("field", world.serialOf(live.box.owner), "plain", live.column.path);
    else if (Array.isArray(value)) {
      met.set(value, met.size);
      this.writeList("array", value, depth);
    } else if (!live && (prototype === Object.prototype || prototype === null) && isData(value)) {
      met.set(value, met.size);
      const entries = Object.entries(value);
      tokens.push("object", entries.length);
      for (const [key, item] of entries) {
        tokens.push("plain", key);
        this.writeAt(key, item, depth);
      }
    } else if (world.handles.owns(value)) tokens.push("entity", value.$serial);
    else {
      const parts = this.extension?.pack(value);
      if (!parts)
        throw new Unstorable(typeof value === "object" ? `a ${prototype?.constructor?.name}` : `a ${typeof value}`);
      this.writeList("extended", parts, depth);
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

/** An iterator or the like looks plain, but keeps its place under a symbol. */
const isData = (value: object): boolean => Object.getOwnPropertySymbols(value).length === 0;

class Reader {
  private at = 0;
  private readonly met: object[] = [];

  constructor(
    private readonly tokens: Tokens,
    private readonly world: World,
    private readonly extension: Extension | undefined,
  ) {}

  read(): unknown {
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
        return world.boxColumns.find((column) => column.path === path)?.get(world.entityOf(given));
      }
      case "array":
        return this.readList(this.meet([]), given);
      case "object":
        return this.readObject(this.meet({}), given);
      case "extended":
        return this.extension?.unpack(this.readList([], given), world);
    }
    throw new GridotError("a stored value is malformed");
  }

  private meet<T extends object>(value: T): T {
    this.met.push(value);
    return value;
  }

  private readList(items: unknown[], length: number): unknown[] {
    for (let index = 0; index < length; index++) items.push(this.read());
    return items;
  }

  private readObject(object: object, size: number): object {
    for (let index = 0; index < size; index++) {
      const key = this.read() as string;
      Object.defineProperty(object, key, { value: this.read(), enumerable: true, writable: true, configurable: true });
    }
    return object;
  }
}

function renumbered(tokens: Tokens, renumber: Renumber): Tokens {
  const isSerial = (at: number): boolean => at % 2 === 1 && (tokens[at - 1] === "entity" || tokens[at - 1] === "field");
  return tokens.map((token, at) => (isSerial(at) ? renumber(checkedSerial(token)) : token));
}

class StructuredColumn extends BoxColumn<Tokens, never> {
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

  protected viewOf({ content }: Box<Tokens>): unknown {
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
