import { TraceMap, traceSegment } from "@jridgewell/trace-mapping";
import type { Place } from "../base/errors.ts";

/** A source map. Its sources are named as errors show them, and its columns count characters. */
export interface ScriptMap {
  readonly version: 3;
  readonly sources: string[];
  readonly names: string[];
  readonly mappings: string;
  /** The sources that are not the user's own: Gridot's scripts, and libraries. */
  readonly ignoreList: number[];
}

/** A game's scripts as plain data, which runs anywhere. */
export interface CompiledScripts {
  /** CommonJS that exports a function for each script's id, which runs the script and returns its exports. */
  readonly code: string;
  /** Without it, errors have no line. */
  readonly map?: ScriptMap;
}

/** A line and a column of compiled code, both from 0. */
export type CodePoint = readonly [line: number, column: number];

/** The source location of the first of `points` that lies in a user's own file, or else in any script. */
export function sourceOf(map: ScriptMap, points: readonly CodePoint[]): Place | undefined {
  const traced = new TraceMap(map);
  const segments = points.map((point) => traceSegment(traced, ...point)).filter((found) => found && found.length > 1);
  const segment = segments.find((found) => !map.ignoreList.includes(found?.[1] as number)) ?? segments[0];
  if (!segment || segment.length === 1) return undefined;
  return { file: map.sources[segment[1]], line: segment[2] + 1, column: segment[3] + 1 };
}
