import { Heap } from "../shared/heap.ts";
import { NONE, type StonesBoard } from "./board.ts";

/** The distance of what cannot get there. It exceeds any sum of true distances that a search could finish. */
export const FAR = 2 ** 30;

/**
 * By stone (a cell and a kind): the pushes that take it to `goal`, if all else helps. Cracked walls are open, the cell
 * behind may hold the hero or a chain, and a teleporter's twin may be free or taken. So FAR is a proof.
 * Staying on a teleporter costs `blockingCost` more; with 0, no distance is too high.
 */
export function distancesTo(board: StonesBoard, goal: number, blockingCost: number): Int32Array {
  const { meter, kindBits, steps, solid, twin, kinds } = board;
  const distances = meter.ints(board.size << kindBits).fill(FAR);
  const open = new Heap(meter);

  /** Offers `distance` to each stone that one push makes into `stone`. */
  function pullBack(stone: number, distance: number): void {
    const cell = stone >> kindBits;
    for (let direction = 0; direction < 4; direction++) {
      const from = cell - steps[direction];
      if (solid[from] || solid[from - steps[direction]]) continue;
      for (let earlier = from << kindBits; earlier < (from << kindBits) + kinds.length; earlier++) {
        if (board.entering(earlier, cell) !== stone || distances[earlier] <= distance) continue;
        distances[earlier] = distance;
        open.push(distance, earlier);
      }
    }
    meter.spend(4 * kinds.length);
  }

  if (solid[goal >> kindBits]) return distances;
  distances[goal] = 0;
  open.push(0, goal);
  while (open.size > 0) {
    const stone = open.pop();
    const cell = stone >> kindBits;
    const distance = distances[stone] + 1;
    if (twin[cell] === NONE) pullBack(stone, distance);
    else {
      pullBack(stone, distance + blockingCost);
      pullBack(stone + ((twin[cell] - cell) << kindBits), distance);
    }
  }
  return distances;
}
