// Levels within a file's data.

import { isObject, type JsonObject } from "../json/document.ts";
import { idOf, isRows, valueAt, withId } from "./data.ts";

export type Level = JsonObject & { readonly map: string[] };

/** The keys that move into the first level when a scene of one level becomes a game of several. */
export const LEVEL_KEYS = ["map", "target", "solution", "progress", "notes"];

export const isLevel = (value: unknown): value is Level => isObject(value) && isRows(value.map);

export const hasLevelList = (data: unknown): data is JsonObject & { levels: unknown[] } =>
  Array.isArray(valueAt(data, ["levels"]));

export const isSingleLevel = (data: unknown): data is Level => isLevel(data) && !hasLevelList(data);

/** The items of a file's `levels`, or the file itself if it has no such list. */
export const itemsIn = (data: unknown): readonly unknown[] => (hasLevelList(data) ? data.levels : [data]);

/** Equal for two levels whose rows are the same. */
export const layoutOf = ({ map, target }: { map?: unknown; target?: unknown }): string => JSON.stringify([map, target]);

/** A scene of one level as a game that lists that level. The level takes the scene's id, and both have the title. */
export function withLevelList(scene: JsonObject): JsonObject & { levels: JsonObject[] } {
  const game = { ...scene };
  const own = ["title", ...LEVEL_KEYS].filter((key) => scene[key]?.toString()).map((key) => [key, scene[key]]);
  for (const key of LEVEL_KEYS) delete game[key];
  return { ...game, levels: [withId(Object.fromEntries(own), idOf(scene))] };
}
