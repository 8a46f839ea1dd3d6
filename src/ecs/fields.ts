import type { Point } from "../base/direction.ts";
import { LIMITS } from "../base/limits.ts";
import { grouped, quote, suggest } from "../base/wording.ts";
import type { Extension } from "./collections/structured.ts";
import type { Column } from "./column.ts";
import type { Handle } from "./handle.ts";

/**
 * A `counter` is an int whose reads are tracked, so that a search can leave it out of a position while nothing reads
 * it.
 */
export type FieldType =
  "int" | "counter" | "float" | "flag" | "enum" | "text" | "ref" | "cell" | "list" | "dict" | "grid" | "structured";

export interface Range {
  readonly min?: number;
  readonly max?: number;
}

/** One value of a component or script. */
export interface Field<T = unknown> extends Range {
  readonly type: FieldType;
  readonly initial: T;
  readonly choices?: readonly string[];
  /** The field of a list's, a dictionary's or a grid's items. */
  readonly of?: Field;
  /** A sentence for the editor's form and the JSON schema. */
  readonly help?: string;
  /** What a number counts, such as "ticks". */
  readonly unit?: string;
  /** Only code writes it, so the editor's form leaves it out. */
  readonly isInternal?: boolean;
  /** @internal The column class of a field that does not fit in a number. */
  readonly Column?: new (
    ...args: ConstructorParameters<typeof Column>
  ) => Column;
  /** @internal */
  readonly extension?: Extension;
}

export type Fields = Readonly<Record<string, Field>>;
export type Values<F extends Fields> = { -readonly [K in keyof F]: F[K]["initial"] };

/** A whole number. A fraction written to it is cut off, as in GDScript. `range` is checked only in scene files. */
export const int = (initial = 0, range: Range = {}): Field<number> => ({ type: "int", initial, ...range });
export const float = (initial = 0, range: Range = {}): Field<number> => ({ type: "float", initial, ...range });
export const counter = (): Field<number> => ({ type: "counter", initial: 0 });
export const flag = (initial = false): Field<boolean> => ({ type: "flag", initial });
export const text = (initial = ""): Field<string> => ({ type: "text", initial });

/** Another entity, or null once that is gone. */
export const reference = <T extends Handle = Handle>(): Field<T | null> => ({ type: "ref", initial: null });

/** A cell, or null. It may lie off the board. To change it, assign a new one. */
export const cell = (initial: Point | null = null): Field<Point | null> => ({ type: "cell", initial });

const FARTHEST = 32_767;

export function isCell(value: unknown): value is Point {
  const { x, y } = (value ?? {}) as Point;
  return Number.isInteger(x) && Number.isInteger(y) && Math.abs(x) <= FARTHEST && Math.abs(y) <= FARTHEST;
}

/** One of a few words; the first, unless `initial` says otherwise. */
export function oneOf<const T extends string>(choices: readonly T[], initial: NoInfer<T> = choices[0]): Field<T> {
  return { type: "enum", initial, choices };
}

/** The same field, with an explanation for level designers. */
export const withHelp = <F extends Field>(field: F, help: string, unit?: string): F => ({ ...field, help, unit });

/** The same field, marked as one that only code writes. */
export const internal = <F extends Field>(field: F): F => ({ ...field, isInternal: true });

/** What is wrong with `value` as a scene's value for `field`, if anything. */
export function fieldMistake(field: Field, value: unknown): string | undefined {
  switch (field.type) {
    case "flag":
      return typeof value === "boolean" ? undefined : "must be true or false";
    case "text":
      return typeof value === "string" ? undefined : "must be text in quotes";
    case "ref":
      return typeof value === "string" ? undefined : "must be a node's path in quotes";
    case "enum":
      if (field.choices?.includes(value as string)) return undefined;
      return `cannot be ${quote(shown(value))}; ${suggest(shown(value), field.choices ?? [])}`;
    case "cell":
      if (value === null || isCell(value)) return undefined;
      return `must be null or a cell, as in { "x": 1, "y": 2 }, of whole numbers within ±${grouped(FARTHEST)}`;
    default:
      return field.of ? itemsMistake(field, field.of, value) : numberMistake(field, value);
  }
}

function itemsMistake({ type }: Field, of: Field, value: unknown): string | undefined {
  const isList = Array.isArray(value);
  if (type === "list" && !isList) return "must be a list in [ ]";
  if (type === "dict" && (isList || typeof value !== "object" || value === null)) return "must be an object in { }";
  if (type === "grid" && !(isList && value.every(Array.isArray)))
    return "must be rows of values, as in [[1, 2], [3, 4]]";
  const items = Object.values(value as object).flat(type === "grid" ? 1 : 0);
  if (items.length > LIMITS.items) return `is past the limit of ${grouped(LIMITS.items)} items`;
  const mistake = items.map((item) => fieldMistake(of, item)).find(Boolean);
  return mistake && `has an item that ${mistake}`;
}

/** A scene's value for a field as a script would give it, with `change` applied to it or to each of its items. */
export function fromScene({ type }: Field, value: unknown, change = (item: unknown): unknown => item): unknown {
  if (type === "list") return (value as unknown[]).map((item) => change(item));
  if (type !== "dict") return change(value);
  return new Map(Object.entries(value as object).map(([key, item]) => [key, change(item)]));
}

const shown = (value: unknown): string => (typeof value === "string" ? value : String(JSON.stringify(value)));

function numberMistake({ type, min = -Infinity, max = Infinity }: Field, value: unknown): string | undefined {
  if (typeof value !== "number" || !Number.isFinite(value)) return "must be a number";
  if (type !== "float" && !Number.isSafeInteger(value)) return "must be a whole number";
  if (value < min) return `must be at least ${min}`;
  if (value > max) return `must be at most ${max}`;
  return undefined;
}
