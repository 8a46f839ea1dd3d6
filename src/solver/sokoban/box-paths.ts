import { Blocks } from "./blocks.ts";
import type { SokobanBoard } from "./board.ts";
import type { BoxMotion } from "./motion.ts";
import type { Reach } from "./reach.ts";

/** The distance to where there is no way. */
export const FAR = 1 << 18;

/** Everywhere that one box can be taken while the others stand still: a breadth-first search over stances. */
export class BoxPaths {
  /** The first `count` are the stances found, nearest first: one for each region that the player can be left in. */
  readonly stances: Int32Array;
  count = 0;
  /** By stance: the pushes that lead there. */
  readonly distance: Int32Array;
  /** By stance: the stance before the last push. */
  readonly previous: Int32Array;
  /** By stance: the sides that the player can walk to, as bits. */
  private readonly sides: Int32Array;
  private readonly blocks: Blocks;
  /** By cell: the sides found so far, as bits. */
  private readonly found: Uint8Array;

  constructor(private readonly board: SokobanBoard) {
    const { meter, size } = board;
    this.stances = meter.ints(size * 4);
    this.distance = meter.ints(size * 4);
    this.previous = meter.ints(size * 4);
    this.sides = meter.ints(size * 4);
    this.found = meter.bytes(size);
    this.blocks = new Blocks(board);
  }

  /** Follows the box at `cell`, which the player must touch. The first stance found is the one it starts in. */
  follow(motion: BoxMotion, occupied: Uint8Array, cell: number, reach: Reach, longest = FAR): void {
    occupied[cell] = 0;
    this.survey(occupied, [cell]);
    this.clear();
    let stance = cell * 4;
    while (!reach.has(this.board.next[stance])) stance++;
    this.add(occupied, stance, -1, 0);
    this.search(motion, occupied, longest);
    occupied[cell] = 1;
  }

  /** Prepares `spread` for these obstacles, in the regions that hold `cells`. */
  survey(occupied: Uint8Array, cells: number[]): void {
    this.blocks.clear();
    for (const cell of cells) this.blocks.add(occupied, cell);
  }

  /** Follows a box that may start on any of `cells`, which are free and surveyed, with the player on any side. */
  spread(motion: BoxMotion, occupied: Uint8Array, cells: number[]): void {
    this.clear();
    for (const cell of cells) {
      for (let stance = cell * 4; stance < cell * 4 + 4; stance++) {
        if (!occupied[this.board.next[stance]] && !this.has(stance)) this.add(occupied, stance, -1, 0);
      }
    }
    this.search(motion, occupied, FAR);
  }

  has(stance: number): boolean {
    return (this.found[stance >> 2] & (1 << (stance & 3))) !== 0;
  }

  reaches(cell: number): boolean {
    return this.found[cell] !== 0;
  }

  /** The least distance found to each cell, on whichever side. */
  distancesByCell(): Int32Array {
    const distances = this.board.meter.ints(this.board.size).fill(FAR);
    for (let index = this.count - 1; index >= 0; index--) {
      distances[this.stances[index] >> 2] = this.distance[this.stances[index]];
    }
    return distances;
  }

  /** Into how many regions a box on `cell` cuts the floor around it. */
  regionsAround(occupied: Uint8Array, cell: number): number {
    let regions = 0;
    let counted = 0;
    for (let side = 0; side < 4; side++) {
      if (counted & (1 << side) || occupied[this.board.next[cell * 4 + side]]) continue;
      counted |= this.joinedSides(occupied, cell * 4 + side);
      regions++;
    }
    return regions;
  }

  private clear(): void {
    for (let index = 0; index < this.count; index++) this.found[this.stances[index] >> 2] = 0;
    this.count = 0;
  }

  private search({ to, room }: BoxMotion, occupied: Uint8Array, longest: number): void {
    for (let head = 0; head < this.count; head++) {
      const from = this.stances[head];
      if (this.distance[from] === longest) break;
      const sides = this.sides[from];
      for (let side = 0; side < 4; side++) {
        const stance = (from & ~3) + side;
        if (!(sides & (1 << side)) || occupied[to[stance]] || occupied[room[stance]]) continue;
        const after = to[stance] * 4 + side;
        if (!this.has(after)) this.add(occupied, after, from, this.distance[from] + 1);
      }
    }
    this.board.meter.spend(this.count * 3);
  }

  private add(occupied: Uint8Array, stance: number, previous: number, distance: number): void {
    this.sides[stance] = this.joinedSides(occupied, stance);
    this.found[stance >> 2] |= this.sides[stance];
    this.previous[stance] = previous;
    this.distance[stance] = distance;
    this.stances[this.count++] = stance;
  }

  private joinedSides(occupied: Uint8Array, stance: number): number {
    const { next } = this.board;
    const cell = stance >> 2;
    const label = this.blocks.label(cell, next[stance]);
    let sides = 0;
    for (let side = 0; side < 4; side++) {
      const neighbour = next[cell * 4 + side];
      if (!occupied[neighbour] && this.blocks.label(cell, neighbour) === label) sides |= 1 << side;
    }
    return sides;
  }
}
