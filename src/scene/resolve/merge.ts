import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { addSystems, DEFAULT_SYSTEMS } from "../../rules/systems.ts";
import { isObject, type JsonObject, type Path } from "../json/document.ts";

/** In these lists, the item "..." stands for the inherited list. */
const EXTENDABLE_LISTS = new Set(["systems", "nodes", "connections", "children", "groups", "carry"]);
export const INHERITED = "...";

/**
 * Merges objects key by key, replaces lists, and drops a key set to null. Neither argument changes. A look that
 * `extends` another keeps its nulls, which drop what it inherits once it is expanded.
 */
export function merge(base: JsonObject, own: JsonObject, isInLook = false): JsonObject {
  const keepsNulls = isInLook || base.extends !== undefined || own.extends !== undefined;
  // The "..." of an instance stands for its prefab's list, which is merged in later.
  const isInstance = typeof (own.instance === undefined ? base.instance : own.instance) === "string";
  const merged = { ...base };
  for (const [key, value] of Object.entries(own)) {
    const inherited = Object.hasOwn(base, key) ? base[key] : undefined;
    if (value === null && !keepsNulls) delete merged[key];
    else if (isObject(value)) merged[key] = merge(isObject(inherited) ? inherited : {}, value, keepsNulls);
    else if (Array.isArray(value) && EXTENDABLE_LISTS.has(key) && (inherited || !isInstance))
      merged[key] = extendList(key, value, inherited);
    else merged[key] = value;
  }
  return merged;
}

/** The opposite of `merge`: what a scene that extends `base` must say to become `wanted`. */
export function difference(base: JsonObject, wanted: JsonObject): JsonObject {
  const entries = Object.keys({ ...wanted, ...base }).flatMap((key): [string, unknown][] => {
    const [before, after] = [base[key], wanted[key]];
    if (!isObject(before) || !isObject(after))
      return JSON.stringify(before) === JSON.stringify(after) ? [] : [[key, after ?? null]];
    const inner = difference(before, after);
    return Object.keys(inner).length > 0 ? [[key, inner]] : [];
  });
  return Object.fromEntries(entries);
}

function extendList(key: string, own: unknown[], inherited: unknown): unknown[] {
  const at = own.indexOf(INHERITED);
  if (at < 0) return own;
  const [before, after] = [own.slice(0, at), own.slice(at + 1)];
  const base = Array.isArray(inherited) ? inherited : undefined;
  if (key === "systems") return addSystems([...before, ...(base ?? DEFAULT_SYSTEMS)], after);
  return [...before, ...(base ?? []), ...after];
}

/** A copy of `data` with the value at a dotted path replaced. Items of a list go by number or by name. */
export function override(data: unknown, dotted: string, value: unknown): { data: unknown; path: Path } {
  const container = typeof data === "object" && data !== null ? (data as JsonObject) : {};
  const names = Array.isArray(data) ? data.map((item) => (typeof item?.name === "string" ? item.name : "")) : [];
  // A key may hold a dot itself, as the legend's "." does.
  const isNext = (key: string): boolean => key !== "" && (dotted === key || dotted.startsWith(`${key}.`));
  const step = [...Object.keys(container), ...names].find(isNext) ?? dotted.split(".")[0];
  const key = names.includes(step) ? names.indexOf(step) : Array.isArray(data) ? Number(step) : step;
  if (Array.isArray(data) && !(key in data))
    throw new GridotError(`no item ${quote(step)} in the list; ${suggest(step, names.filter(Boolean))}`);
  if (step === "" || step === "__proto__") throw new GridotError(`${quote(dotted)} is not a path into the scene`);
  const old = Object.hasOwn(container, key) ? container[key] : undefined;
  const inner = step === dotted ? { data: value, path: [] } : override(old, dotted.slice(step.length + 1), value);
  const copy = (Array.isArray(data) ? [...data] : { ...container }) as JsonObject;
  if (inner.data === null && !Array.isArray(data)) delete copy[key];
  else copy[key] = inner.data;
  return { data: copy, path: [key, ...inner.path] };
}
