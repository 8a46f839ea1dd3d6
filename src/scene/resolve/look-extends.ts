import { LIMITS } from "../../base/limits.ts";
import { quote, suggest } from "../../base/wording.ts";
import { isObject, type JsonObject, type Path } from "../json/document.ts";
import type { Report } from "../json/shapes.ts";
import { mapNodes } from "../nodes.ts";
import { merge } from "./merge.ts";

/** By key: the inherited keys that would hide it, and are therefore dropped. */
const HIDDEN_BY: Readonly<Record<string, readonly string[]>> = {
  color: ["tint", "colorBy"],
  tint: ["color", "colorBy"],
  colorBy: ["color", "tint"],
  sprite: ["frames"],
};

/** The scene with every look that `extends` another written out in full. It passes over whatever is misshapen. */
export function expandLooks(scene: JsonObject, report: Report): JsonObject {
  const named = isObject(scene.looks) ? scene.looks : {};

  /** `chain` names the looks that are being expanded. */
  function expand(look: unknown, path: Path, chain: readonly string[] = []): unknown {
    if (!isObject(look) || look.extends === undefined) return look;
    const { extends: name, ...own } = look;
    const base = name === null ? {} : baseOf(name, [...path, "extends"], chain);
    for (const [key, hiding] of Object.entries(HIDDEN_BY))
      if (own[key] !== undefined && own[key] !== null) for (const other of hiding) delete base[other];
    return merge(base, own);
  }

  function baseOf(name: unknown, path: Path, chain: readonly string[]): JsonObject {
    if (typeof name !== "string") report(path, '"extends" must be the name of a look');
    else if (!Object.hasOwn(named, name))
      report(path, `unknown look ${quote(name)}; ${suggest(name, Object.keys(named))}`);
    else if (chain.includes(name))
      report(path, `"extends" goes in a circle: ${[...chain, name].map(quote).join(" → ")}`);
    else if (chain.length >= LIMITS.nesting)
      report(path, `"extends" is nested past the limit of ${LIMITS.nesting} looks`);
    else {
      const base = expand(named[name], ["looks", name], [...chain, name]);
      if (isObject(base)) return { ...base };
    }
    return {};
  }

  const withLook = (owner: JsonObject, path: Path): JsonObject =>
    isObject(owner.look) ? { ...owner, look: expand(owner.look, [...path, "look"]) } : owner;
  const expanded = mapNodes(scene, withLook);
  if (isObject(scene.looks)) expanded.looks = mapValues(named, (look, name) => expand(look, ["looks", name], [name]));
  if (isObject(scene.tiles))
    expanded.tiles = mapValues(scene.tiles, (kind, name) => (isObject(kind) ? withLook(kind, ["tiles", name]) : kind));
  return expanded;
}

const mapValues = (table: JsonObject, change: (value: unknown, key: string) => unknown): JsonObject =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value, key)]));
