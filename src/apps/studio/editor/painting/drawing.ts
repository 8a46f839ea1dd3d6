import type { Point } from "../../../../base/direction.ts";

export type Rows = readonly string[];
export type RowsKey = "map" | "target";
export type Cells = string[][];

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What belongs to one level alone. */
export interface Drawing {
  readonly title: string;
  readonly map: Rows;
  readonly target?: Rows;
  readonly solution?: string | readonly string[];
}

/** Each stroke builds the board's tree anew, which a larger one makes too slow to draw on. */
export const LARGEST_SIDE = 200;

/** Wide and high enough for every cell, even of uneven rows. */
export function sizeOf({ map, target = [] }: Drawing): Size {
  const width = [...map, ...target].reduce((most, row) => Math.max(most, row.length), 0);
  return { width, height: Math.max(map.length, target.length) };
}

/** Uneven rows are filled up with floor. */
export function cellsOf(drawing: Drawing, key: RowsKey, floor: string): Cells {
  const { width, height } = sizeOf(drawing);
  return Array.from({ length: height }, (_, y) => (drawing[key]?.[y] ?? "").padEnd(width, floor).split(""));
}

export const rowsOf = (cells: Cells): string[] => cells.map((row) => row.join(""));

export const neighborsOf = ({ x, y }: Point): Point[] => [
  { x: x - 1, y },
  { x: x + 1, y },
  { x, y: y - 1 },
  { x, y: y + 1 },
];

/** The cells that are joined to `starts`, side by side, through those that `admits`. */
export function spread(starts: readonly Point[], admits: (cell: Point) => boolean): Point[] {
  const found = new Map(starts.filter(admits).map((cell) => [`${cell.x},${cell.y}`, cell]));
  // Iterating a Map also visits the entries added meanwhile.
  for (const cell of found.values())
    for (const next of neighborsOf(cell)) if (admits(next)) found.set(`${next.x},${next.y}`, next);
  return [...found.values()];
}
