import { quote, suggest } from "../base/wording.ts";
import type { Handle } from "./handle.ts";

/** A `counter` is an int whose reads are noticed, so that a search can leave it out of a position. */
export type FieldType = "int" | "counter" | "float" | "flag" | "enum" | "text" | "ref";

export interface Range {
  readonly min?: number;
  readonly max?: number;
}

/** One value of a component or script. */
export interface Field<T = unknown> extends Range {
  readonly type: FieldType;
  readonly initial: T;
  readonly choices?: readonly string[];
}

export type Fields = Readonly<Record<string, Field>>;
export type Values<F extends Fields> = { -readonly [K in keyof F]: F[K]["initial"] };

/** A whole number. A fraction written to it is cut off, as in GDScript. `range` binds scene files only. */
export const int = (initial = 0, range: Range = {}): Field<number> => ({ type: "int", initial, ...range });
export const float = (initial = 0, range: Range = {}): Field<number> => ({ type: "float", initial, ...range });
export const counter = (): Field<number> => ({ type: "counter", initial: 0 });
export const flag = (initial = false): Field<boolean> => ({ type: "flag", initial });
export const text = (initial = ""): Field<string> => ({ type: "text", initial });

/** Another entity, or null once that is gone. */
export const reference = <T extends Handle = Handle>(): Field<T | null> => ({ type: "ref", initial: null });

/** One of a few words; the first, unless `initial` says otherwise. */
export function oneOf<const T extends string>(choices: readonly T[], initial: NoInfer<T> = choices[0]): Field<T> {
  return { type: "enum", initial, choices };
}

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
    default:
      return numberMistake(field, value);
  }
}

const shown = (value: unknown): string => (typeof value === "string" ? value : String(JSON.stringify(value)));

function numberMistake({ type, min = -Infinity, max = Infinity }: Field, value: unknown): string | undefined {
  if (typeof value !== "number" || !Number.isFinite(value)) return "must be a number";
  if (type !== "float" && !Number.isSafeInteger(value)) return "must be a whole number";
  if (value < min) return `must be at least ${min}`;
  if (value > max) return `must be at most ${max}`;
  return undefined;
}
