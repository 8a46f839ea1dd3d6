import { GridotError, type Place } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { grouped, quote } from "../base/wording.ts";
import type { TileSet } from "../tree/tiles/tile-set.ts";
import type { JsonObject, Path } from "./json/document.ts";
import type { Report } from "./json/shapes.ts";
import type { Legend } from "./legend.ts";
import type { SceneData } from "./schema.ts";
import type { Template } from "./templates.ts";

/** Refuses a board past the limit, before any time is spent on it. */
export function assertSize(scene: JsonObject, locate: (path: Path) => Place): void {
  for (const key of ["map", "target"]) {
    const rows = scene[key];
    if (!Array.isArray(rows)) continue;
    if (rows.length <= LIMITS.boardSide && !rows.some((row) => row?.length > LIMITS.boardSide)) continue;
    const side = grouped(LIMITS.boardSide);
    throw new GridotError(`the ${key} is past the limit of ${side} × ${side} cells`, locate([key]));
  }
}

/** Refuses a map that would make too many nodes, before it makes any. */
export function assertNodeCount(map: readonly string[], legend: Legend, locate: (path: Path) => Place): void {
  const countOf = (templates: readonly Template[]): number =>
    templates.reduce((sum, { children }) => sum + 1 + countOf(children), 0);
  const sizes: number[] = [];
  let nodes = 0;
  for (const row of map)
    for (let x = 0; x < row.length; x++) {
      const code = row.charCodeAt(x);
      sizes[code] ??= countOf(legend.entries.get(row[x])?.templates ?? []);
      nodes += sizes[code];
    }
  if (nodes < LIMITS.entities) return;
  const message = `this map makes ${grouped(nodes)} nodes, past the limit of ${grouped(LIMITS.entities)} in a game`;
  throw new GridotError(message, locate(["map"]));
}

/** The length that most rows have, so that the odd row is the one reported. */
function widthOf(rows: readonly string[]): number {
  const votes = new Map<number, number>();
  for (const { length } of rows) votes.set(length, (votes.get(length) ?? 0) + 1);
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** The board's size at the start: that of the map, or without one as far as the layers' rows reach. */
export function sizeOf(map: readonly string[] | undefined, { layers }: TileSet): { width: number; height: number } {
  if (map) return { width: widthOf(map), height: map.length };
  return {
    width: layers.reduce((most, { rows }) => Math.max(most, ...rows.map(({ length }) => length)), 0),
    height: layers.reduce((most, { rows }) => Math.max(most, rows.length), 0),
  };
}

export function checkMap({ map, target, systems = [] }: SceneData, legend: Legend, report: Report): void {
  if (!map) return;
  const width = widthOf(map);
  if (width === 0) report(["map"], "the map is empty; give it at least one row of glyphs");
  checkRows("map", map, width, legend, report);
  checkCounts(map, legend, report);
  if (target) checkRows("target", target, width, legend, report);
  if (target && target.length !== map.length)
    report(["target"], `the target has ${target.length} rows and the map ${map.length}; make them the same size`);
  const isGoal = ({ parts }: Template): boolean => parts.some(([{ name }]) => name === "goal");
  const hasGoals = (): boolean => [...legend.entries.values()].some(({ templates }) => templates.some(isGoal));
  if (!target && systems.includes("match-target") && !hasGoals())
    report(["map"], 'this map has no "target"; add rows that show where the stones must lie');
}

function checkRows(key: string, rows: readonly string[], width: number, legend: Legend, report: Report): void {
  for (const [y, row] of rows.entries()) {
    if (row.length !== width) report([key, y], `this row has ${row.length} cells, not ${width}; make all rows equal`);
    for (let x = 0; x < row.length; x++) {
      if (legend.entries.has(row[x])) continue;
      const glyph = String.fromCodePoint(row.codePointAt(x) as number);
      report([key, y, x], `unknown glyph ${quote(glyph)}; add it to the legend, or use one of ${knownGlyphs(legend)}`);
      x += glyph.length - 1;
    }
  }
}

function knownGlyphs(legend: Legend): string {
  const glyphs = [...legend.entries.keys()].sort().join("");
  return quote(glyphs.replace(/[A-Z]{4,}|[a-z]{4,}|\d{4,}/g, (run) => `${run[0]}-${run[run.length - 1]}`));
}

function checkCounts(rows: readonly string[], legend: Legend, report: Report): void {
  const places = new Map<string, Path[]>();
  for (const [glyph, { counts }] of legend.entries) if (counts) places.set(glyph, []);
  for (const [y, row] of rows.entries())
    for (let x = 0; x < row.length; x++)
      for (const member of legend.entries.get(row[x])?.members ?? []) places.get(member)?.push(["map", y, x]);
  for (const [glyph, { title, counts }] of legend.entries) {
    const found = places.get(glyph) ?? [];
    if (!counts || counts.includes(found.length)) continue;
    const path = found[
      Math.min(
        counts.reduce((a, b) => Math.max(a, b)),
        found.length - 1,
      )
    ] ?? ["map"];
    const has =
      found.length === 0 ? `no ${title} (${quote(glyph)})` : `${found.length} of the ${title} ${quote(glyph)}`;
    report(
      path,
      `the map has ${has}; it must have ${counts.length > 1 ? counts.join(" or ") : `exactly ${counts[0]}`}`,
    );
  }
}
