import type { SeededRandom } from "../seeded-random.ts";

/** A junction of the lattice, by column and row. */
export type Junction = readonly [number, number];

/** A corridor between two neighbouring junctions, with the block of wall on each side. */
export interface Street {
  ends: readonly [Junction, Junction];
  sides: readonly [number, number];
}

const OUTSIDE = 0;
/** In blocks. Up to this, walls come out as the bars, Ls and Ts of an arcade maze. */
const LARGEST_WALL = 4;
const LARGEST_NOTCH = 1;

/** A lattice of corridors that stays mirror-symmetric as streets are closed and the blocks beside them merge. */
export class Streets {
  open = new Set<Street>();
  private readonly byEnds = new Map<string, Street>();
  private readonly kept = new Set<Street>();
  /** By block: the wall that it is part of. */
  private walls: number[];

  constructor(
    private readonly columns: number,
    rows: number,
  ) {
    const block = (column: number, row: number): number =>
      column < 0 || row < 0 || column >= columns - 1 || row >= rows - 1 ? OUTSIDE : 1 + row * columns + column;
    const add = (from: Junction, to: Junction, otherSide: number): void => {
      const street: Street = { ends: [from, to], sides: [block(...from), otherSide] };
      this.byEnds.set(`${from} ${to}`, street).set(`${to} ${from}`, street);
      this.open.add(street);
    };
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) {
        if (column < columns - 1) add([column, row], [column + 1, row], block(column, row - 1));
        if (row < rows - 1) add([column, row], [column, row + 1], block(column - 1, row));
      }
    this.walls = Array.from({ length: columns * rows + 1 }, (_, index) => index);
  }

  between(from: Junction, to: Junction): Street {
    return this.byEnds.get(`${from} ${to}`) as Street;
  }

  /** Keeps `thin` from closing a street or its mirror image. */
  keep(street: Street): void {
    this.kept.add(street).add(this.mirror(street));
  }

  /** Closes a street and its mirror image. */
  close(street: Street): void {
    for (const closed of [street, this.mirror(street)]) {
      this.open.delete(closed);
      const [a, b] = closed.sides.map((side) => this.walls[side]);
      this.walls = this.walls.map((wall) => (wall === Math.max(a, b) ? Math.min(a, b) : wall));
    }
  }

  /** Closes streets at random, at crossroads first, for as long as the maze stays a good one. */
  thin(random: SeededRandom): void {
    for (const busiest of [4, 3])
      for (const street of random.shuffled([...this.open])) {
        const ways = street.ends.map((end) => this.waysFrom(end));
        if (this.open.has(street) && Math.min(...ways) > 2 && Math.max(...ways) >= busiest) this.tryClosing(street);
      }
  }

  private tryClosing(street: Street): void {
    if (this.kept.has(street)) return;
    const { open, walls } = this;
    const [inner, outer] = street.sides.map((side) => walls[side]).sort((a, b) => b - a);
    if (outer === OUTSIDE && (!street.sides.includes(OUTSIDE) || this.sizeOf(inner) > LARGEST_NOTCH)) return;
    this.open = new Set(open);
    this.close(street);
    const merged = this.walls[street.sides[0]];
    // A street with one wall on both sides is the only way to somewhere, so a ghost could corner Pac-Man there.
    const isOnlyWay = (other: Street): boolean =>
      this.walls[other.sides[0]] === this.walls[other.sides[1]] && walls[other.sides[0]] !== walls[other.sides[1]];
    const isGood = (merged === OUTSIDE || this.sizeOf(merged) <= LARGEST_WALL) && ![...this.open].some(isOnlyWay);
    if (!isGood) [this.open, this.walls] = [open, walls];
  }

  private sizeOf(wall: number): number {
    return this.walls.filter((other) => other === wall).length;
  }

  private waysFrom([column, row]: Junction): number {
    const beside = [-1, 1].flatMap((step): Junction[] => [
      [column + step, row],
      [column, row + step],
    ]);
    return beside.filter((other) => this.open.has(this.between([column, row], other))).length;
  }

  private mirror({ ends }: Street): Street {
    const [from, to] = ends.map(([column, row]): Junction => [this.columns - 1 - column, row]);
    return this.between(from, to);
  }
}
