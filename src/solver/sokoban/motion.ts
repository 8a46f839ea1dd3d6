import { type SokobanBoard, WALL } from "./board.ts";
import type { Reach } from "./reach.ts";

/** How a box moves from each stance, by a push or a pull. Either way the player keeps to the same side of it. */
export interface BoxMotion {
  pulls: boolean;
  /** Where the box goes; `WALL` if it cannot. */
  to: Int32Array;
  /** The other cell that must be free: behind the box for a push, behind the player for a pull. */
  room: Int32Array;
}

export function buildMotion({ size, next, meter }: SokobanBoard, pulls: boolean): BoxMotion {
  const to = meter.ints(size * 4);
  const room = meter.ints(size * 4);
  for (let stance = 4; stance < size * 4; stance++) {
    room[stance] = pulls ? next[next[stance] * 4 + (stance & 3)] : next[stance];
    if (room[stance] !== WALL) to[stance] = next[pulls ? stance : stance ^ 2];
  }
  meter.spend(size);
  return { pulls, to, room };
}

/** Whether the player can walk up to the box on `cell` and move it. */
export function canMoveNow(
  { next }: SokobanBoard,
  motion: BoxMotion,
  occupied: Uint8Array,
  reach: Reach,
  cell: number,
): boolean {
  for (let stance = cell * 4; stance < cell * 4 + 4; stance++) {
    if (reach.has(next[stance]) && !occupied[motion.to[stance]] && !occupied[motion.room[stance]]) return true;
  }
  return false;
}
