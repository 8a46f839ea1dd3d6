import type { SokobanBoard } from "./board.ts";

/** A flood fill: the cells that the player can walk to. */
export class Reach {
  /** The first `count` are the cells reached, nearest first. */
  readonly cells: Int32Array;
  count = 0;
  /** The lowest cell reached, which names the region wherever in it the player stands. */
  lowest = 0;
  private readonly marks: Int32Array;
  private mark = 0;

  constructor(private readonly board: SokobanBoard) {
    this.cells = board.meter.ints(board.size);
    this.marks = board.meter.ints(board.size);
  }

  has(cell: number): boolean {
    return this.marks[cell] === this.mark;
  }

  fill(occupied: Uint8Array, from: number): void {
    this.clear();
    this.extend(occupied, from);
  }

  private clear(): void {
    this.mark = (this.mark + 1) | 0;
    this.count = 0;
    this.lowest = this.board.size;
  }

  /** Adds the region of `from`, a cell not reached yet. */
  extend(occupied: Uint8Array, from: number): void {
    const { cells, marks, mark } = this;
    const { next, meter } = this.board;
    let { count, lowest } = this;
    marks[from] = mark;
    cells[count++] = from;
    for (let head = this.count; head < count; head++) {
      const cell = cells[head];
      if (cell < lowest) lowest = cell;
      for (let stance = cell * 4; stance < cell * 4 + 4; stance++) {
        const neighbour = next[stance];
        if (occupied[neighbour] !== 0 || marks[neighbour] === mark) continue;
        marks[neighbour] = mark;
        cells[count++] = neighbour;
      }
    }
    meter.spend(count - this.count);
    this.count = count;
    this.lowest = lowest;
  }

  /** Writes, for each cell of the last `fill`, the steps from where it began. */
  countSteps(steps: Int32Array): void {
    const { cells, count } = this;
    const { next, meter } = this.board;
    for (let index = 0; index < count; index++) steps[cells[index]] = index === 0 ? 0 : count;
    for (let index = 0; index < count; index++) {
      const cell = cells[index];
      for (let stance = cell * 4; stance < cell * 4 + 4; stance++) {
        if (steps[next[stance]] > steps[cell]) steps[next[stance]] = steps[cell] + 1;
      }
    }
    meter.spend(count);
  }

  /** Floods the whole board, and gives one cell of each region. */
  regions(occupied: Uint8Array): number[] {
    this.clear();
    const seeds: number[] = [];
    for (let cell = 1; cell < this.board.size; cell++) {
      if (occupied[cell] || this.has(cell)) continue;
      seeds.push(cell);
      this.extend(occupied, cell);
    }
    return seeds;
  }
}
