import { neighboursOf } from "../layout.ts";
import type { Order } from "../request.ts";
import type { SeededRandom } from "../seeded-random.ts";

/** The stone puzzle's glyphs. */
export const [FLOOR, WALL, CRACKED, TELEPORTER, CHANGER] = ".#%1b";

const PATCHES = [
  [2, 2],
  [2, 3],
  [3, 2],
  [1, 3],
  [3, 1],
  [1, 4],
  [4, 1],
];

/** A level's walls and floor tiles. */
export class Room {
  readonly tiles: string[];

  constructor(readonly order: Order) {
    this.tiles = Array(order.width * order.height).fill(WALL);
  }

  cellsOf(tile: string): number[] {
    const cells: number[] = [];
    for (let cell = this.tiles.indexOf(tile); cell >= 0; cell = this.tiles.indexOf(tile, cell + 1)) cells.push(cell);
    return cells;
  }

  /** The cells of a rectangle at a random place, clear of the ring of wall. */
  randomPatch(random: SeededRandom, across: number, down: number): number[] {
    const { width, height, walled } = this.order;
    const margin = Number(walled);
    const [wide, high] = [Math.min(across, width - 2 * margin), Math.min(down, height - 2 * margin)];
    const x = margin + random.below(width - 2 * margin - wide + 1);
    const y = margin + random.below(height - 2 * margin - high + 1);
    return Array.from({ length: wide * high }, (_, i) => (y + Math.floor(i / wide)) * width + x + (i % wide));
  }

  /** The cells beside one that are no solid wall. */
  exits(cell: number): number[] {
    return neighboursOf(cell, this.order.width, this.tiles.length).filter((other) => this.tiles[other] !== WALL);
  }

  /** Whether a stone could be pushed out of a cell. */
  isPassage(cell: number): boolean {
    const exits = this.exits(cell);
    return exits.length > 2 || exits[0] + exits[1] === 2 * cell;
  }

  /** Turns cells into floor, unless that leaves an open space of 3 × 4, in which nothing is ever in the way. */
  dig(cells: readonly number[]): void {
    const dug = cells.filter((cell) => this.tiles[cell] === WALL);
    for (const cell of dug) this.tiles[cell] = FLOOR;
    if (dug.length > 0 && (this.hasOpen(3, 4) || this.hasOpen(4, 3))) for (const cell of dug) this.tiles[cell] = WALL;
  }

  /** Walls up the floor that no way leads to from `start`. */
  seal(start: number): void {
    const pads = this.cellsOf(TELEPORTER);
    const reached = new Set([start]);
    for (const cell of reached) {
      for (const exit of this.exits(cell)) reached.add(exit);
      if (this.tiles[cell] === TELEPORTER) for (const pad of pads) reached.add(pad);
    }
    for (const cell of this.cellsOf(FLOOR)) if (!reached.has(cell)) this.tiles[cell] = WALL;
  }

  private hasOpen(across: number, down: number): boolean {
    const { width } = this.order;
    const depths = new Uint8Array(width);
    for (let cell = 0, run = 0; cell < this.tiles.length; cell++) {
      const x = cell % width;
      depths[x] = this.tiles[cell] === WALL ? 0 : depths[x] + 1;
      run = depths[x] < down ? 0 : x === 0 ? 1 : run + 1;
      if (run === across) return true;
    }
    return false;
  }
}

/** Enough to move the stones in, and to fill a large board, but with walls in the way. */
function wantedFloor({ area, stones, extras }: Order): number {
  return Math.min(0.75 * area, Math.max(0.3 * area, 12 + 8 * (stones + extras.length)));
}

/** Digs small patches that touch one another, then lays the extra tiles. */
export function digRoom(order: Order, random: SeededRandom): Room {
  const { area, extras } = order;
  const room = new Room(order);
  const wanted = wantedFloor(order);
  room.dig(room.randomPatch(random, 2, 2));
  for (let tries = 0; tries < 5 * area && room.cellsOf(FLOOR).length < wanted; tries++) {
    const [across, down] = random.pick(PATCHES);
    const patch = room.randomPatch(random, across, down);
    const shared = patch.filter((cell) => room.tiles[cell] === FLOOR).length;
    if (shared === 1 || shared === 2) room.dig(patch);
  }
  if (extras.includes("cracked")) divide(room, random, CRACKED);
  if (extras.includes("teleporters") && random.chance(0.3)) divide(room, random, WALL);
  const spots = random.shuffled(room.cellsOf(FLOOR).filter((cell) => room.isPassage(cell)));
  const tiles =
    (extras.includes("teleporters") ? TELEPORTER.repeat(2) : "") + (extras.includes("changers") ? CHANGER : "");
  for (const [index, cell] of spots.slice(0, tiles.length).entries()) room.tiles[cell] = tiles[index];
  return room;
}

/** Builds a wall right across the room, with `gate` at a place that has floor on both sides. */
function divide(room: Room, random: SeededRandom, gate: string): void {
  const { width } = room.order;
  const step = random.pick([1, width]);
  const lineOf = (cell: number): number => (step === 1 ? cell % width : Math.floor(cell / width));
  const floor = room.cellsOf(FLOOR);
  const gates = floor.filter((cell) => room.exits(cell).filter((exit) => Math.abs(exit - cell) === step).length === 2);
  if (gates.length === 0) return;
  const chosen = random.pick(gates);
  for (const cell of floor) if (lineOf(cell) === lineOf(chosen)) room.tiles[cell] = cell === chosen ? gate : WALL;
}
