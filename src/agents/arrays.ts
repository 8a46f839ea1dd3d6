import { GridotError } from "../base/errors.ts";

const TYPES = {
  float32: Float32Array,
  int32: Int32Array,
  uint16: Uint16Array,
  uint8: Uint8Array,
  int8: Int8Array,
  bool: Uint8Array,
};

/** An array's place among the bytes of a batch. `type` is numpy's name for it. */
export interface Layout {
  readonly type: keyof typeof TYPES;
  readonly shape: readonly number[];
  readonly offset: number;
}

type Wanted = Record<string, readonly [type: Layout["type"], ...shape: number[]]>;
type Views<W extends Wanted> = { [Name in keyof W]: InstanceType<(typeof TYPES)[W[Name][0]]> };

const MOST_BYTES = 2 ** 30;

/** Lays arrays out in one buffer, so that a whole batch crosses a pipe in one write. */
export function layOut<const W extends Wanted>(
  wanted: W,
): { bytes: Uint8Array; layouts: Record<string, Layout>; views: Views<W> } {
  const lengthOf = (shape: readonly number[]): number => shape.reduce((all, side) => all * side, 1);
  const layouts: Record<string, Layout> = {};
  let offset = 0;
  for (const [name, [type, ...shape]] of Object.entries(wanted)) {
    layouts[name] = { type, shape, offset };
    offset += 4 * Math.ceil((lengthOf(shape) * TYPES[type].BYTES_PER_ELEMENT) / 4);
  }
  if (offset > MOST_BYTES)
    throw new GridotError("these observations are past the limit of 1 GB a step; ask for fewer games");
  const buffer = new ArrayBuffer(offset);
  const views = Object.entries(layouts).map(([name, { type, shape, offset }]) => [
    name,
    new TYPES[type](buffer, offset, lengthOf(shape)),
  ]);
  return { bytes: new Uint8Array(buffer), layouts, views: Object.fromEntries(views) };
}
