import { cellMask, type SokobanBoard } from "./board.ts";
import { BoxPaths, FAR } from "./box-paths.ts";
import type { Course } from "./course.ts";

/**
 * How many ways a box on `cell` shuts: the separate runs of wall and box that it joins among its eight neighbours,
 * less one. A box in a doorway shuts one, and a box that stands clear opens one, the way around it.
 */
export function waysShut({ next }: SokobanBoard, occupied: Uint8Array, cell: number): number {
  let ways = -1;
  for (let side = 0; side < 4; side++) {
    const neighbour = next[cell * 4 + side];
    if (occupied[neighbour]) continue;
    const turn = (side + 1) & 3;
    if (occupied[next[cell * 4 + turn]] || occupied[next[neighbour * 4 + turn]]) ways++;
  }
  return ways;
}

/** The table takes the square of the board's size, in time and in memory. */
const MAX_HOTSPOT_CELLS = 1500;

/** By cell: the cells where a second box would keep a box there from every target. */
export function findHotspots(course: Course): number[][] {
  const { board, targets, reverse, distance, isTarget } = course;
  const blockers = Array.from({ length: board.size }, (): number[] => []);
  if (board.size > MAX_HOTSPOT_CELLS) return blockers;
  const paths = new BoxPaths(board);
  const occupied = cellMask(board, []);
  for (let spot = 1; spot < board.size; spot++) {
    if (distance[spot] === FAR || isTarget[spot]) continue;
    occupied[spot] = 1;
    paths.survey(occupied, targets);
    paths.spread(reverse, occupied, targets);
    for (let cell = 1; cell < board.size; cell++) {
      if (distance[cell] === FAR || cell === spot || isTarget[cell]) continue;
      if (paths.reaches(cell)) continue;
      board.meter.reserve(8);
      blockers[cell].push(spot);
    }
    occupied[spot] = 0;
  }
  return blockers;
}
