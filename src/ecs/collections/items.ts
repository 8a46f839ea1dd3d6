import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped } from "../../base/wording.ts";
import { type Renumber, same } from "../column.ts";
import { checkedSerial, decoded, encoded } from "../encoding.ts";
import { type Field, fieldMistake } from "../fields.ts";
import type { World } from "../world.ts";

/** One value in a list, a dictionary or a grid. Text stays text, and a node is its serial. */
export type Item = number | string;

/** The key of the method by which Node prints an object. */
export const INSPECT: unique symbol = /* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom");

const ITEM_TYPES = ["int", "float", "flag", "text", "enum", "ref", "cell"];

/** Checks the field that `maker`, such as `list`, was given for its items. */
export function itemField<T>(maker: string, of: Field<T>): Field<T> {
  if (ITEM_TYPES.includes(of?.type)) return of;
  throw new GridotError(`${maker}() holds the values of int(), float(), flag(), text(), oneOf(), ref() or cell()`);
}

/** Encodes and decodes the items of one field. */
export class ItemCodec {
  constructor(
    private readonly world: World,
    private readonly field: Field,
    private readonly path: string,
  ) {}

  encode(value: unknown): Item {
    const { field } = this;
    if (field.type === "ref") {
      if (value === null) return 0;
      if (this.world.handles.owns(value)) return value.$serial;
      throw new GridotError(`each item of ${this.path} must be a node of this game, or null`);
    }
    const item = field.type === "text" && typeof value === "string" ? value : encoded(field, value);
    if (item === undefined) throw new GridotError(`each item of ${this.path} ${fieldMistake(field, value)}`);
    return item;
  }

  decode(item: Item): unknown {
    if (typeof item === "string") return item;
    if (this.field.type !== "ref") return decoded(this.field, item);
    const id = this.world.entityOf(item);
    return this.world.isAlive(id) ? this.world.nodeOf(id) : null;
  }

  toStored(item: Item, renumber = same): unknown {
    return this.field.type === "ref" ? renumber(item as number) : this.decode(item);
  }

  fromStored(stored: unknown, renumber: Renumber): Item {
    return this.field.type === "ref" ? renumber(checkedSerial(stored)) : this.encode(stored);
  }

  /** Checks that a value from a save is an array. */
  listed(stored: unknown): unknown[] {
    if (!Array.isArray(stored)) throw new GridotError(`${this.path} is malformed`);
    return stored;
  }

  assertRoom(count: number): void {
    if (count > LIMITS.items) throw new GridotError(`${this.path} is past the limit of ${grouped(LIMITS.items)} items`);
  }
}
