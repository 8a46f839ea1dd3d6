import type { PackedAssets } from "../scene/art/packed-assets.ts";
import type { SceneData } from "../scene/schema.ts";
import type { CompiledScripts } from "../scripting/compiled.ts";

export const WEB_GAME_VERSION = 2;

interface WebLevel {
  /** What the game says before this level. */
  readonly messages: readonly string[];
  readonly isUntitled?: boolean;
  /** The keys in which the level differs from `shared`. Null drops one. */
  readonly changes: Readonly<Record<string, unknown>>;
}

/** A whole game as plain data for a page. Its scenes are resolved and checked, so the page needs no parser or schema. */
export interface WebGame {
  readonly version: typeof WEB_GAME_VERSION;
  /** A shipped scene's name, or the game's file without its folder. */
  readonly name: string;
  readonly title: string;
  readonly isUntitled?: boolean;
  /** The first level's scene. */
  readonly shared: SceneData;
  readonly levels: readonly WebLevel[];
  readonly closingMessages: readonly string[];
  readonly scripts: CompiledScripts;
  readonly assets?: PackedAssets;
}

export function changesFrom(shared: SceneData, level: SceneData): WebLevel["changes"] {
  const keys = Object.keys({ ...shared, ...level }) as (keyof SceneData)[];
  const changed = keys.filter((key) => JSON.stringify(shared[key]) !== JSON.stringify(level[key]));
  return Object.fromEntries(changed.map((key) => [key, level[key] ?? null]));
}

export function withChanges(shared: SceneData, changes: WebLevel["changes"]): SceneData {
  return Object.fromEntries(Object.entries({ ...shared, ...changes }).filter(([, value]) => value !== null));
}
