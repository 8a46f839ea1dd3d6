import { Assignment } from "../shared/assignment.ts";
import { NONE, type StonesBoard } from "./board.ts";

/** Past this many pairs of a stone and a hero, the check would cost more than it is likely to save. */
const MOST_PAIRS = 2 ** 22;

/**
 * Whether the start is lost because the hero can never get behind some stone. Each stone is played alone, with cracked
 * walls open and teleporters free or blocked at will. That covers chains too: without the stones in between, the hero
 * could walk up and make the same push himself.
 */
export function isLostAlone(board: StonesBoard): boolean {
  const { size, kindBits, stoneCount, start, target, meter } = board;
  const pairs = size * size * 2 ** kindBits;
  if (pairs > MOST_PAIRS) return false;
  const seen = meter.bytes(pairs);
  const queue = meter.ints(pairs);
  const misses = Array.from(target, () => meter.ints(stoneCount));
  for (let index = 0; index < stoneCount; index++) {
    explore(board, start[index], seen.fill(0), queue);
    for (const [goal, stone] of target.entries())
      misses[goal][index] = Number(!seen.subarray(stone * size, (stone + 1) * size).includes(1));
  }
  return new Assignment(misses, meter).cost(Int32Array.from(target.keys())) > 0;
}

/** Marks each `stone * size + hero` that can come about. */
function explore(board: StonesBoard, first: number, seen: Uint8Array, queue: Int32Array): void {
  const { size, kindBits, solid, twin, steps } = board;
  let count = 0;
  function visit(stone: number, hero: number): void {
    const pair = stone * size + hero;
    if (seen[pair] || stone >> kindBits === hero) return;
    seen[pair] = 1;
    queue[count++] = pair;
  }

  visit(first, board.hero);
  for (let i = 0; i < count; i++) {
    const hero = queue[i] % size;
    const stone = (queue[i] - hero) / size;
    if (twin[hero] !== NONE) visit(stone, twin[hero]);
    for (const step of steps) {
      const to = hero + step;
      const beyond = to + step;
      if (to !== stone >> kindBits) {
        if (!solid[to]) visit(stone, to);
      } else if (!solid[beyond]) {
        const pushed = board.entering(stone, beyond);
        visit(pushed, to);
        if (twin[beyond] !== NONE) visit(pushed + ((twin[beyond] - beyond) << kindBits), to);
      }
    }
    board.meter.spend(steps.length);
  }
}
