import { quote } from "../../../base/wording.ts";
import { commonEnds, isEqual, isRows } from "../../../scene/edit/data.ts";
import type { Level } from "../../../scene/edit/levels.ts";
import type { JsonObject } from "../../../scene/json/document.ts";
import type { Versions } from "./merge.ts";

type Rows = readonly string[];

const NAMED_CELLS = 3;

const hasShape = (rows: Rows, model: Rows): boolean =>
  rows.length === model.length && rows.every((row, y) => row.length === model[y].length);

const columnsOf = (rows: Rows): string[] => rows[0].split("").map((_, x) => rows.map((row) => row[x]).join(""));

/** Where each line of `before` stands in `after`, if that can be told: lines came or went in one place. */
function lineMapping(before: Rows, after: Rows): (at: number) => number | undefined {
  if (before.length === after.length) return (at) => at;
  const { head, tail } = commonEnds(before, after);
  return (at) => (at < head ? at : at >= before.length - tail ? at + after.length - before.length : undefined);
}

/** Cell by cell. One side may have added or removed rows or columns; undefined if the other's cells are lost in that. */
function mergeRows(versions: Versions<Rows>, overlap: string[]): Rows | undefined {
  const { base } = versions;
  const [painter, other] = hasShape(versions.mine, base)
    ? (["mine", "theirs"] as const)
    : (["theirs", "mine"] as const);
  if (!hasShape(versions[painter], base)) return undefined;
  const cells = versions[other].map((row) => row.split(""));
  const [toY, toX] = [lineMapping(base, versions[other]), lineMapping(columnsOf(base), columnsOf(versions[other]))];
  for (const [oldY, row] of versions[painter].entries())
    for (const [oldX, glyph] of row.split("").entries()) {
      if (glyph === base[oldY][oldX]) continue;
      const [x = -1, y = -1] = [toX(oldX), toY(oldY)];
      const found = cells[y]?.[x];
      if (found === undefined) return undefined;
      const overlaps = found !== base[oldY][oldX] && found !== glyph;
      const [mine, theirs] = (painter === "mine" ? [glyph, found] : [found, glyph]).map(quote);
      if (overlaps) overlap.push(`at ${x}, ${y} you have ${mine} and the file has ${theirs}`);
      if (!overlaps || painter === "mine") cells[y][x] = glyph;
    }
  return cells.map((row) => row.join(""));
}

/** A level's map and target with the changes of both sides. Where they overlap, the editor's cell is kept. */
export function mergeLayouts(levels: Versions<JsonObject>): { both?: Level; overlap?: string } {
  const both = { ...levels.mine };
  const cells: string[] = [];
  for (const key of ["map", "target"]) {
    const [base, mine, theirs] = [levels.base[key], levels.mine[key], levels.theirs[key]];
    if (isEqual(mine, base)) both[key] = theirs;
    else if (!isEqual(theirs, base) && !isEqual(theirs, mine)) {
      both[key] = isRows(base) && isRows(mine) && isRows(theirs) && mergeRows({ base, mine, theirs }, cells);
      if (!both[key]) return {};
    }
  }
  const more = cells.length > NAMED_CELLS ? [`${cells.length - NAMED_CELLS} more differ`] : [];
  return { both: both as Level, overlap: [...cells.slice(0, NAMED_CELLS), ...more].join("; ") || undefined };
}
