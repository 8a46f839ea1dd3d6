import { GridotError } from "../base/errors.ts";
import { grouped } from "../base/wording.ts";

/** A run-length encoded list, in which `[value, count]` stands for a repeated value. */
export type Runs = unknown[];

const SHORTEST_RUN = 3;

/** `plain` converts a value, and is called once for each run. */
export function pack<T>(values: ArrayLike<T>, plain: (value: T) => unknown = (value) => value): Runs {
  const runs: Runs = [];
  for (let start = 0, end = 0; start < values.length; start = end) {
    while (end < values.length && values[end] === values[start]) end++;
    const value = plain(values[start]);
    if (end - start >= SHORTEST_RUN || Array.isArray(value)) runs.push([value, end - start]);
    else for (let i = start; i < end; i++) runs.push(value);
  }
  return runs;
}

/** Visits each run with the place where it starts, and returns the length of them all. */
export function eachRun(runs: Runs, most: number, visit: (value: unknown, start: number, end: number) => void): number {
  let length = 0;
  for (const run of runs) {
    const count = Array.isArray(run) ? run[1] : 1;
    if (!Number.isInteger(count) || count < 1 || length + count > most)
      throw new GridotError(`a list is malformed, or past its limit of ${grouped(most)} values`);
    visit(Array.isArray(run) ? run[0] : run, length, length + count);
    length += count;
  }
  return length;
}

export function unpack(runs: Runs, most: number): unknown[] {
  const values: unknown[] = [];
  eachRun(runs, most, (value, start, end) => {
    for (let i = start; i < end; i++) values.push(value);
  });
  return values;
}
