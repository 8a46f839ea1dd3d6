import type { SokobanBoard } from "./board.ts";

/**
 * The biconnected components of the free floor. One pass tells, for a box put on any cell, which of its sides the
 * player can walk between, so following a box across the board needs no flood fill at each push.
 */
export class Blocks {
  private readonly order: Int32Array;
  private readonly low: Int32Array;
  private readonly parent: Int32Array;
  private readonly nextSide: Int32Array;
  private readonly block: Int32Array;
  private readonly visited: Int32Array;
  private count = 0;

  constructor(private readonly board: SokobanBoard) {
    const perCell = (): Int32Array => board.meter.ints(board.size + 1);
    this.order = perCell();
    this.low = perCell();
    this.parent = perCell();
    this.nextSide = perCell();
    this.block = perCell();
    this.visited = perCell();
  }

  /** Equal for two free neighbours of `cell` exactly when a path joins them around it. */
  label(cell: number, neighbour: number): number {
    return this.block[this.order[neighbour] > this.order[cell] ? neighbour : cell];
  }

  clear(): void {
    for (let index = 1; index <= this.count; index++) this.order[this.visited[index]] = 0;
    this.count = 0;
  }

  /** Adds the region of `root` by Tarjan's depth-first search, unless it is known. */
  add(occupied: Uint8Array, root: number): void {
    const { order, low, parent, nextSide, block, visited } = this;
    if (order[root]) return;
    const { next, meter } = this.board;
    const first = this.count + 1;
    let count = first;
    let cell = root;
    let side = 0;
    order[root] = low[root] = count;
    visited[count] = root;
    while (side < 4 || cell !== root) {
      if (side === 4) {
        const above = parent[cell];
        if (low[cell] < low[above]) low[above] = low[cell];
        cell = above;
        side = nextSide[cell];
        continue;
      }
      const neighbour = next[cell * 4 + side++];
      if (occupied[neighbour] !== 0) continue;
      const seen = order[neighbour];
      if (seen === 0) {
        nextSide[cell] = side;
        parent[neighbour] = cell;
        cell = neighbour;
        side = 0;
        order[cell] = low[cell] = ++count;
        visited[count] = cell;
      } else if (seen < low[cell]) low[cell] = seen;
    }
    for (let index = first + 1; index <= count; index++) {
      const member = visited[index];
      block[member] = low[member] >= order[parent[member]] ? member : block[parent[member]];
    }
    this.count = count;
    meter.spend(2 * (count - first + 1));
  }
}
