import type { ValueEdit } from "../project/snapshot.ts";

export type Rows = readonly string[];
export type Layer = "map" | "target";

/** A value of a node or a setting, in the JSON file that holds it. */
export interface FieldEdit extends ValueEdit {
  readonly file: string;
}

/** All that the editor can change. It is never changed in place, so undo is a list of these. */
export interface Drawing {
  readonly title: string;
  readonly map: Rows;
  readonly target?: Rows;
  readonly solution?: string;
  readonly fields: readonly FieldEdit[];
}

/** Each stroke builds the board's tree anew, which a larger one makes too slow to draw on. */
export const LARGEST_SIDE = 200;

export const isEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
export const isSameField = (a: FieldEdit, b: FieldEdit): boolean => a.file === b.file && isEqual(a.path, b.path);

export const LEVEL_KEYS = ["title", "map", "target", "solution"] as const;

export const changedKeys = (a: Drawing, b: Drawing): (typeof LEVEL_KEYS)[number][] =>
  LEVEL_KEYS.filter((key) => !isEqual(a[key], b[key]));

/** Wide and high enough for every cell, even of uneven rows. */
export function sizeOf({ map, target = [] }: Drawing): { width: number; height: number } {
  const width = [...map, ...target].reduce((most, row) => Math.max(most, row.length), 0);
  return { width, height: Math.max(map.length, target.length) };
}

export function withField(drawing: Drawing, edit: FieldEdit): Drawing {
  return { ...drawing, fields: [...drawing.fields.filter((other) => !isSameField(other, edit)), edit] };
}
