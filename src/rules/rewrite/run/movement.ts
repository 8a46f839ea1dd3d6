import { INSIDE, MOVE_BITS, MOVE_MASK } from "../compile/facts.ts";
import type { Group } from "../compile/groups.ts";
import type { Program } from "../compile/program.ts";
import { EVENT_TYPES } from "../language/conditions.ts";
import { ACTION } from "../language/words.ts";
import type { Bitboard } from "./bitboard.ts";
import type { CommandQueue } from "./command-queue.ts";
import { Stack } from "./stack.ts";

/** Carries out the movements that rules have left on the bitboard. */
export class Movement {
  /** While a view follows the game: the last pass's moves, as pairs of the slot left and the slot reached. */
  moves: number[] | null = null;
  /** The slots whose tiles have yet to move. */
  private readonly waiting = new Stack();
  private readonly moved: Program["events"][number];
  private readonly stopped: Program["events"][number];

  constructor(
    { events }: Program,
    private readonly bitboard: Bitboard,
    private readonly queue: CommandQueue,
  ) {
    this.moved = events[EVENT_TYPES.indexOf("move")];
    this.stopped = events[EVENT_TYPES.indexOf("cantmove")];
  }

  /** Moves every tile that has room on its layer, or gets it as others leave. The first in column order goes first. */
  resolve(): void {
    const { waiting } = this;
    const { trail, states } = this.bitboard;
    waiting.length = 0;
    if (this.moves !== null) this.moves = [];
    for (let at = 0; at < trail.length; at += 2) if (states[trail.items[at]] & MOVE_MASK) waiting.push(trail.items[at]);
    waiting.sort(0);
    const { items } = waiting;
    for (let before = 0; before !== waiting.length; ) {
      before = waiting.length;
      waiting.length = 0;
      for (let at = 0; at < before; at++) if (!this.move(items[at])) items[waiting.length++] = items[at];
    }
  }

  /** Bans the rigid group of each blocked movement, for the lowest layer of each cell. Returns whether any is new. */
  ban(rigid: ReadonlyMap<number, Group>, banned: Set<Group>): boolean {
    const { items, length } = this.waiting;
    const before = banned.size;
    let lastCell = -1;
    for (let at = 0; at < length; at++) {
      const group = rigid.get(items[at]);
      const cell = items[at] >> this.bitboard.layerBits;
      if (!group || cell === lastCell) continue;
      banned.add(group);
      lastCell = cell;
    }
    return banned.size > before;
  }

  /** Drops the movements that were blocked. */
  finish(): void {
    const { bitboard } = this;
    const { items, length } = this.waiting;
    for (let at = 0; at < length; at++) {
      const state = bitboard.states[items[at]];
      this.queue.signal(this.stopped[state], items[at] >> bitboard.layerBits);
      bitboard.write(items[at], state & ~MOVE_MASK);
    }
  }

  private move(slot: number): boolean {
    const { bitboard } = this;
    const { states, layerBits } = bitboard;
    const state = states[slot];
    const step = bitboard.steps[state & MOVE_MASK];
    const cell = (slot >> layerBits) + step;
    if ((state & MOVE_MASK) === ACTION) bitboard.write(slot, state & ~MOVE_MASK);
    else {
      const target = slot + (step << layerBits);
      if (states[target] >> MOVE_BITS !== 0 || !bitboard.holds(INSIDE, cell)) return false;
      // A movement stays in its slot when a rule takes the tile away, and passes to the next tile that comes.
      bitboard.write(target, (state & ~MOVE_MASK) | states[target]);
      bitboard.write(slot, 0);
      this.moves?.push(slot, target);
    }
    this.queue.signal(this.moved[state], cell);
    return true;
  }
}
