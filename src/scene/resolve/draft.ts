import type { Place } from "../../base/errors.ts";
import { type Document, depthOf, isObject, type JsonObject, type Path } from "../json/document.ts";
import { INHERITED } from "./merge.ts";

/** A scene merged from several documents, but not yet checked. */
export interface Draft {
  readonly data: JsonObject;
  /** Where its values came from, the overriding ones first. */
  readonly sources: readonly Document[];
}

/** The place of a value, in the document that gave it. */
export function locateIn({ data, sources }: Draft, path: Path): Place {
  let best = { source: sources[0], path, depth: 0 };
  for (const source of sources) {
    const own = pathIn(source, data, path);
    const depth = own ? depthOf(source.data, own) : 0;
    if (own && depth > best.depth) best = { source, path: own, depth };
  }
  return best.source.locate(best.path);
}

/**
 * Translates `path` into one source's own path: "..." shifts the items of a list, and may take them from another
 * source.
 */
function pathIn(source: Document, data: JsonObject, path: Path): Path | undefined {
  const [key, index, ...rest] = path;
  const list = isObject(source.data) ? source.data[key] : undefined;
  const merged = data[key];
  if (!Array.isArray(list) || !Array.isArray(merged) || typeof index !== "number") return path;
  // An added system may have moved to its usual place, so it is found by its name.
  if (key === "systems") return list.includes(merged[index]) ? [key, list.indexOf(merged[index])] : undefined;
  const spread = key === "map" || key === "target" ? -1 : list.indexOf(INHERITED);
  if (spread < 0 || index < spread) return path;
  const own = index - (merged.length - list.length);
  return own > spread ? [key, own, ...rest] : undefined;
}

/** A document for a value that was copied to `at`, so that errors point at the original. */
export function graft(at: Path, value: unknown, file: string, locate: (rest: Path) => Place): Document {
  const data = at.reduceRight((inner, step) => ({ [step]: inner }), value);
  return { file, data, locate: (path) => locate(path.slice(at.length)) };
}
