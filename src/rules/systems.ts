import type { System } from "../tree/tick/system.ts";
import { combat } from "./combat/combat.ts";
import { input } from "./common/input.ts";
import { scripts } from "./common/scripts.ts";
import { teleport } from "./common/teleport.ts";
import { fright } from "./maze/fright.ts";
import { ghostAi } from "./maze/ghost-ai.ts";
import { changeKind } from "./push/change-kind.ts";
import { matchTarget } from "./push/match-target.ts";
import { push } from "./push/push.ts";
import { stuck } from "./push/stuck.ts";
import { rewrite } from "./rewrite/rewrite.ts";
import { walk } from "./step/walk.ts";

/** The systems that every scene can list, in their usual order. */
export const BUILTIN_SYSTEMS: readonly System[] = [
  input,
  fright,
  walk,
  push,
  changeKind,
  teleport,
  combat,
  scripts,
  ghostAi,
  rewrite,
  matchTarget,
  stuck,
];

/** The systems of a scene that lists none. */
export const DEFAULT_SYSTEMS: readonly string[] = [input.name, scripts.name];

/** A built-in system's place in the usual order; -1 for any other name. */
const rankOf = (name: unknown): number => BUILTIN_SYSTEMS.findIndex((system) => system.name === name);

/**
 * `listed` with `added`. A built-in system goes after the last one that usually runs before it, unless it is listed
 * already. Any other goes to the end.
 */
export function addSystems(listed: readonly unknown[], added: readonly unknown[]): unknown[] {
  const all = [...listed];
  for (const name of added) {
    const rank = rankOf(name);
    const runsBefore = (other: unknown): boolean => rankOf(other) >= 0 && rankOf(other) < rank;
    if (rank < 0) all.push(name);
    else if (!all.includes(name)) all.splice(all.findLastIndex(runsBefore) + 1, 0, name);
  }
  return all;
}
