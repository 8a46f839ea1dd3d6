import { unlessBroken } from "../base/errors.ts";
import type { LevelData } from "./level.ts";
import { readLevels } from "./read.ts";

type Rows = Pick<LevelData, "map" | "target">;

/** Parses a text into levels, with undefined for a broken one. Writers use it to verify their output. */
export function readBack(text: string): (() => LevelData | undefined)[] {
  const readers = unlessBroken(() => readLevels(text, "")) ?? [];
  return readers.map((read) => () => unlessBroken(read)?.data);
}

export function sameRows(read: Rows | undefined, wanted: Rows): boolean {
  return read?.map.join("\n") === wanted.map.join("\n") && read.target?.join("\n") === wanted.target?.join("\n");
}
