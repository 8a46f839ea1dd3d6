// Tells the arrays that `coreOf` leads to from a script's own, so that a write to one can be refused.

import { isSharedList, noteSharedLists } from "../../ecs/shared-lists.ts";
import { type Core, coreOf } from "../core.ts";
import { running } from "../tick/running.ts";
import type { SceneTree } from "../tree.ts";

/** For each typed array that a script has written to, whether it is a world's. That never changes. */
const verdicts = new WeakMap<ArrayBufferView, boolean>();

/** The `coreOf` that users' scripts get. */
export function guardedCoreOf(tree: SceneTree): Core {
  noteSharedLists();
  return coreOf(tree);
}

export function isCoreArray(value: unknown): boolean {
  if (!ArrayBuffer.isView(value)) return Array.isArray(value) && isSharedList(value);
  const known = verdicts.get(value);
  if (known !== undefined || !running.tree) return known === true;
  const { columns, grid } = running.tree.world;
  const arrays: unknown[] = [...columns.map(({ data }) => data), ...Object.values(grid)];
  const verdict = arrays.some((array) => ArrayBuffer.isView(array) && array.buffer === value.buffer);
  verdicts.set(value, verdict);
  return verdict;
}
