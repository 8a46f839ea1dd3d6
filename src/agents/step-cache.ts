import { resized } from "../base/arrays.ts";
import { STATUSES, type Status } from "../ecs/builtin.ts";
import type { Simulator } from "../game/simulator.ts";
import { TranspositionTable } from "../solver/shared/transposition-table.ts";
import type { Codes } from "./observation-writer.ts";

/** What an agent is told about a position, besides the board and the state. */
export interface Outcome {
  status: Status;
  /** Indexes into the scene's players; `winner` is -1 while there is none. */
  player: number;
  winner: number;
  readonly mask: Int8Array;
}

/** No position or step has this offset. */
export const UNCACHED = 0;
/** In place of a step's offset, for an action that changes nothing. */
export const NO_CHANGE = 1;

const MOST_BYTES = 128 * 2 ** 20;
/** What a transposition table takes for a position, besides its snapshot. */
const TABLE_BYTES = 24;
const [NUMBER, STATUS, PLAYER, WINNER, STEPS] = [0, 1, 2, 3, 4];

interface Positions {
  readonly table: TranspositionTable;
  /** By the position's number in the table. */
  readonly offsets: number[];
}

/**
 * Remembers the positions that episodes have reached, and the steps between them. A step is deterministic, so one that
 * any episode has taken before is copied from here without touching a world.
 *
 * All levels share one array, in which a record is known by its offset.
 * - A position: NUMBER to WINNER, then for each action twice the offset of its step, plus 1 if the action is legal.
 * - A step: the position that it leads to; for each state value a factor for the old value and an amount to add; the
 *   length of the board's changes, and those changes.
 */
export class StepCache {
  private data = new Float64Array(1024);
  private length = NO_CHANGE + 1;
  private tableBytes = 0;
  private positions = new WeakMap<Simulator, Positions>();

  get isFull(): boolean {
    return this.length * this.data.BYTES_PER_ELEMENT + this.tableBytes > MOST_BYTES;
  }

  /** Offsets from before the call can no longer be used. */
  clear(): void {
    this.length = NO_CHANGE + 1;
    this.tableBytes = 0;
    this.positions = new WeakMap();
  }

  /** For when a simulator's snapshots are outdated. Its steps remain true, but its positions cannot be loaded. */
  forget(simulator: Simulator): void {
    this.positions.delete(simulator);
  }

  /** Call before a simulator leaves a position that it has loaded, since a new table commits the present one. */
  admit(simulator: Simulator): void {
    if (this.positions.has(simulator)) return;
    const table = new TranspositionTable(simulator, { mergesLikeNodes: false });
    this.positions.set(simulator, { table, offsets: [] });
  }

  load(simulator: Simulator, position: number): void {
    this.positionsOf(simulator).table.load(this.data[position + NUMBER]);
  }

  /**
   * The simulator's present position. For a new one, it calls `describe`. `isMaskFinal` says that an action which the
   * mask rules out is certain to change nothing.
   */
  add(simulator: Simulator, describe: () => Outcome, isMaskFinal: boolean): number {
    const { table, offsets } = this.positionsOf(simulator);
    const number = table.add();
    if (number === offsets.length) offsets.push(UNCACHED);
    if (offsets[number] !== UNCACHED) return offsets[number];
    const { status, player, winner, mask } = describe();
    const at = this.allocate(STEPS + mask.length);
    const { data } = this;
    data[at + NUMBER] = number;
    data[at + STATUS] = STATUSES.indexOf(status);
    data[at + PLAYER] = player;
    data[at + WINNER] = winner;
    for (let action = 0; action < mask.length; action++)
      data[at + STEPS + action] = mask[action] === 0 && isMaskFinal ? 2 * NO_CHANGE : mask[action];
    this.tableBytes += TABLE_BYTES + 4 * simulator.snapshots.wordCount;
    offsets[number] = at;
    return at;
  }

  readOutcome(position: number, into: Outcome): void {
    const { data } = this;
    const { mask } = into;
    into.status = STATUSES[data[position + STATUS]];
    into.player = data[position + PLAYER] | 0;
    into.winner = data[position + WINNER] | 0;
    for (let action = 0; action < mask.length; action++) mask[action] = data[position + STEPS + action] & 1;
  }

  /** The step's offset, NO_CHANGE or UNCACHED. */
  findStep(position: number, action: number): number {
    return position === UNCACHED ? UNCACHED : this.data[position + STEPS + action] >> 1;
  }

  addStep(from: number, action: number, to: number, values: ValueChange, changes: readonly number[]): void {
    const { before, after, counters } = values;
    const step = this.allocate(2 + 2 * after.length + changes.length);
    const { data } = this;
    let at = step;
    data[at++] = to;
    for (let index = 0; index < after.length; index++) {
      const factor = counters[index] ? 1 : 0;
      data[at++] = factor;
      data[at++] = after[index] - factor * before[index];
    }
    data[at++] = changes.length;
    for (let index = 0; index < changes.length; index++) data[at++] = changes[index];
    data[from + STEPS + action] += 2 * step;
  }

  /** Changes an episode's board and state values as the step did. Returns the position that it leads to. */
  applyStep(step: number, codes: Codes, values: Float64Array): number {
    const { data } = this;
    let at = step + 1;
    for (let index = 0; index < values.length; index++, at += 2)
      values[index] = data[at] * values[index] + data[at + 1];
    const end = at + (data[at] | 0);
    for (at++; at < end; at += 2) codes[data[at] | 0] = data[at + 1];
    return data[step] | 0;
  }

  private positionsOf(simulator: Simulator): Positions {
    return this.positions.get(simulator) as Positions;
  }

  private allocate(length: number): number {
    const at = this.length;
    this.length += length;
    if (this.length > this.data.length) this.data = resized(this.data, Math.ceil(1.5 * this.length));
    return at;
  }
}

interface ValueChange {
  readonly before: Float64Array;
  readonly after: Float64Array;
  /** Set for each value to which the step adds; it replaces the others. */
  readonly counters: readonly unknown[];
}
