// Encodes the values that fit in one number, as columns hold them.

import type { Point } from "../base/direction.ts";
import { GridotError } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import { type Field, isCell } from "./fields.ts";

/** A cell is one number, with 16 zigzag-encoded bits for each coordinate. 0 is null. */
const SPAN = 2 ** 16;
const zigzag = (coordinate: number): number => (coordinate << 1) ^ (coordinate >> 31);
const unzigzag = (bits: number): number => (bits >>> 1) ^ -(bits & 1);

/** Undefined for a value that does not suit the field. */
export function encoded(field: Field, value: unknown): number | undefined {
  switch (field.type) {
    case "int":
    case "counter":
      // Adding 0 turns -0 into 0, which JSON and the hash could not keep apart.
      return Number.isFinite(value) ? Math.trunc(value as number) + 0 : undefined;
    case "float":
      return Number.isFinite(value) ? (value as number) + 0 : undefined;
    case "flag":
      return typeof value === "boolean" ? +value : undefined;
    case "enum": {
      const index = (field.choices as string[]).indexOf(value as string);
      return index < 0 ? undefined : index;
    }
    case "cell":
      if (value === null) return 0;
      return isCell(value) ? 1 + zigzag(value.x) + SPAN * zigzag(value.y) : undefined;
  }
  return undefined;
}

export function decoded(field: Field, stored: number): unknown {
  switch (field.type) {
    case "flag":
      return stored === 1;
    case "enum":
      return (field.choices as string[])[stored];
    case "cell":
      return stored === 0 ? null : cellOf(stored - 1);
  }
  return stored;
}

/** Frozen, so that `cell.x += 1` fails instead of changing nothing. */
const cellOf = (bits: number): Point => Object.freeze({ x: unzigzag(bits % SPAN), y: unzigzag(bits >>> 16) });

/** Validates a serial from a save. 0 is not an entity. */
export function checkedSerial(serial: unknown, last = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(serial) && (serial as number) >= 0 && (serial as number) <= last) return serial as number;
  throw new GridotError(`${quote(JSON.stringify(serial ?? null))} is not the id of a node`);
}
