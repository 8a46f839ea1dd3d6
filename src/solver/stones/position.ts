import { LETTERS, NONE, type StonesBoard } from "./board.ts";

const [FREE, STONE, WALL, CRACKED] = [0, 1, 2, 3];

/** One layout spread over the board, with the rules of a move. A push is `hero's cell * 4 + direction`. */
export class StonesPosition {
  readonly layout: Int32Array;
  /** The layout after the last `push`. */
  readonly next: Int32Array;
  /** From the last `walk`: the pushes that the hero can get to, and the steps to each cell that he reached. */
  readonly pushes: Int32Array;
  pushCount = 0;
  readonly distance: Int32Array;
  /** By cell: the index of the stone there, if there is one. */
  private readonly stoneAt: Int32Array;
  private readonly content: Uint8Array;
  private readonly reached: Int32Array;
  private reachedCount = 0;
  private readonly cameBy: Int32Array;

  constructor(private readonly board: StonesBoard) {
    const { meter, size } = board;
    this.layout = board.start.slice();
    this.next = board.start.slice();
    this.pushes = meter.ints(4 * board.stoneCount);
    this.distance = meter.ints(size).fill(NONE);
    this.stoneAt = meter.ints(size);
    this.content = meter.bytes(size);
    for (let cell = 0; cell < size; cell++) this.content[cell] = board.solid[cell] ? WALL : FREE;
    this.reached = meter.ints(size);
    this.cameBy = meter.ints(size);
    this.load(board.start);
  }

  load(source: Int32Array, offset = 0): void {
    const { layout, content, stoneAt } = this;
    const { stoneCount, kindBits, crackedCells } = this.board;
    for (let i = 0; i < stoneCount; i++) content[layout[i] >> kindBits] = FREE;
    for (let i = 0; i < layout.length; i++) layout[i] = source[offset + i];
    for (let i = stoneCount; i < layout.length; i++)
      content[crackedCells[i - stoneCount]] = layout[i] > 0 ? CRACKED : FREE;
    for (let i = 0; i < stoneCount; i++) {
      content[layout[i] >> kindBits] = STONE;
      stoneAt[layout[i] >> kindBits] = i;
    }
  }

  /** The index of the stone in a cell, or NONE. */
  stoneIn(cell: number): number {
    return this.content[cell] === STONE ? this.stoneAt[cell] : NONE;
  }

  /**
   * Finds all that the hero can walk to. Returns a cell that stands for his place: he can walk there and back,
   * and so can do the same from both. A way through a teleporter may have no way back, so it does not count.
   */
  walk(hero: number): number {
    const { teleporters } = this.board.puzzle;
    if (teleporters.length === 0) return this.flood(hero, true);
    const place = this.board.twin[hero] === NONE ? this.flood(hero, false) : hero;
    this.flood(hero, true);
    return place;
  }

  /** The letters of the last walk's shortest way to a push, and of the push. */
  spell(push: number): string {
    const letters = [LETTERS[push & 3].toUpperCase()];
    for (let cell = push >> 2; this.distance[cell] > 0; cell = this.cameBy[cell] >> 2)
      letters.push(LETTERS[this.cameBy[cell] & 3]);
    return letters.reverse().join("");
  }

  /** Puts a push's outcome in `next` and returns the hero's cell, or NONE if nothing would happen. */
  push(push: number): number {
    const { board, content, layout, next, stoneAt } = this;
    const step = board.steps[push & 3];
    const first = (push >> 2) + step;
    let end = first + step;
    if (board.chain) while (content[end] === STONE) end += step;
    if (content[end] === WALL || content[end] === STONE) return NONE;
    for (let i = 0; i < layout.length; i++) next[i] = layout[i];
    if (content[end] === CRACKED) {
      next[board.crack[end]]--;
      return push >> 2;
    }
    // The hero now stands on the chain's first cell, and its last stone on `end`.
    for (let cell = first; cell !== end; cell += step) {
      const index = stoneAt[cell];
      const stone = board.entering(layout[index], cell + step);
      next[index] = stone + ((this.landing(cell + step, end) - cell - step) << board.kindBits);
    }
    sortStones(next, board.stoneCount);
    return this.landing(first, end);
  }

  /** Where something that has stepped onto `cell` ends up, while `filled` is taken as well as the stones' cells. */
  private landing(cell: number, filled: number): number {
    const twin = this.board.twin[cell];
    return twin === NONE || twin === filled || this.content[twin] !== FREE ? cell : twin;
  }

  /** Breadth first. Returns the lowest cell reached. */
  private flood(hero: number, teleports: boolean): number {
    const { content, distance, reached, cameBy, pushes } = this;
    const { steps, twin, meter } = this.board;
    for (let i = 0; i < this.reachedCount; i++) distance[reached[i]] = NONE;
    let count = 1;
    let pushCount = 0;
    let lowest = hero;
    reached[0] = hero;
    distance[hero] = 0;
    for (let i = 0; i < count; i++) {
      const from = reached[i];
      if (from < lowest) lowest = from;
      for (let direction = 0; direction < 4; direction++) {
        let to = from + steps[direction];
        if (content[to] !== FREE) {
          if (content[to] === STONE) pushes[pushCount++] = from * 4 + direction;
          continue;
        }
        if (twin[to] !== NONE) {
          if (!teleports) continue;
          to = this.landing(to, NONE);
        }
        if (distance[to] !== NONE) continue;
        distance[to] = distance[from] + 1;
        cameBy[to] = from * 4 + direction;
        reached[count++] = to;
      }
    }
    this.reachedCount = count;
    this.pushCount = pushCount;
    meter.spend(count);
    return lowest;
  }
}

/** By insertion, since a push leaves them nearly in order. */
function sortStones(layout: Int32Array, count: number): void {
  for (let i = 1; i < count; i++) {
    const stone = layout[i];
    let at = i;
    for (; at > 0 && layout[at - 1] > stone; at--) layout[at] = layout[at - 1];
    layout[at] = stone;
  }
}
