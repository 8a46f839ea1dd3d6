import { GridotError } from "../../../base/errors.ts";
import { END_OF_FACTS, INSIDE } from "../compile/facts.ts";
import type { Program } from "../compile/program.ts";
import { RULE_LIMITS } from "../limits.ts";
import { Stack } from "./stack.ts";
import { Worklist } from "./worklist.ts";

/**
 * The rules' working copy of the tile layers: each tile with its movement, and for each fact a bit set of the cells in
 * which it holds. Between turns it has the same tiles as the world.
 *
 * Cells are numbered down each column, with a border around the board. A slot is one layer of one cell.
 */
export class Bitboard {
  /** What a step to the right adds to a cell's number. */
  readonly stride: number;
  /** What each movement adds to a cell's number. */
  readonly steps: readonly number[];
  readonly layerBits: number;
  /** The state of each slot. */
  readonly states: Int32Array;
  /** The bit sets, each `words` long. Fact 0 has the second, so that a read just off the board stays in the array. */
  readonly planes: Int32Array;
  readonly words: number;
  /** For each fact, `summaryWords` of bits for the words of its set that may not be 0. */
  readonly summaries: Int32Array;
  readonly summaryWords: number;
  /** By fact, the number of cells in which it holds. */
  readonly counts: Int32Array;
  worklist: Worklist;
  /** The current pass's undo log: pairs of a slot that it wrote and the slot's earlier state. */
  readonly trail = new Stack();
  private readonly isOnTrail: Uint8Array;
  private readonly factStarts: Int32Array;
  private readonly factList: Int32Array;

  constructor(
    program: Program,
    readonly width: number,
    readonly height: number,
    layers: number,
  ) {
    const { facts } = program;
    this.stride = height + 1;
    this.steps = [0, -1, 1, -this.stride, this.stride, 0];
    this.layerBits = 32 - Math.clz32(Math.max(layers, 1) - 1);
    const cells = (width + 2) * this.stride + 1;
    const slots = cells * 2 ** this.layerBits;
    this.words = (cells >> 5) + 2;
    if (5 * slots + 4 * facts.count * this.words > RULE_LIMITS.megabytes * 2 ** 20)
      throw new GridotError(`these rules on a board of this size pass the limit of ${RULE_LIMITS.megabytes} MB`);
    this.states = new Int32Array(slots);
    this.isOnTrail = new Uint8Array(slots);
    this.planes = new Int32Array((facts.count + 2) * this.words);
    this.summaryWords = (this.words + 31) >> 5;
    this.summaries = new Int32Array(facts.count * this.summaryWords);
    this.counts = new Int32Array(facts.count);
    this.worklist = new Worklist(program, layers, this.counts);
    this.factStarts = facts.starts;
    this.factList = facts.list;
    for (let x = 0; x < width; x++) for (let y = 0; y < height; y++) this.gain(INSIDE, this.cellAt(x, y));
  }

  cellAt(x: number, y: number): number {
    return (x + 1) * this.stride + y + 1;
  }

  xOf(cell: number): number {
    return ((cell / this.stride) | 0) - 1;
  }

  yOf(cell: number): number {
    return (cell % this.stride) - 1;
  }

  layerOf(slot: number): number {
    return slot & ((1 << this.layerBits) - 1);
  }

  holds(fact: number, cell: number): boolean {
    return ((this.planes[(fact + 1) * this.words + (cell >> 5)] >>> cell) & 1) !== 0;
  }

  /** A change that `rewind` can take back. */
  write(slot: number, state: number): void {
    if (this.isOnTrail[slot] === 0) {
      this.isOnTrail[slot] = 1;
      this.trail.pushPair(slot, this.states[slot]);
    }
    this.put(slot, state);
  }

  put(slot: number, state: number): void {
    const { states, factList, worklist, planes, words, counts } = this;
    const old = states[slot];
    if (old === state) return;
    states[slot] = state;
    worklist.note(worklist.firstLayer + this.layerOf(slot));
    const cell = slot >> this.layerBits;
    const word = cell >> 5;
    // Both lists of facts are sorted, so one merge finds those that only one of the states has.
    let before = this.factStarts[old];
    let after = this.factStarts[state];
    let lost = factList[before];
    let gained = factList[after];
    for (;;) {
      if (lost < gained) {
        planes[(lost + 1) * words + word] ^= 1 << cell;
        counts[lost]--;
        worklist.note(2 * lost + 1);
        lost = factList[++before];
      } else if (gained < lost) {
        this.gain(gained, cell);
        gained = factList[++after];
      } else if (lost === END_OF_FACTS) return;
      else {
        lost = factList[++before];
        gained = factList[++after];
      }
    }
  }

  /** The states of the slots that the current pass has written, as a key to compare. */
  written(): string {
    const { items, length } = this.trail;
    return Array.from({ length: length / 2 }, (_, at) => this.states[items[2 * at]]).join();
  }

  /** Undoes the current pass. */
  rewind(): void {
    const { items, length } = this.trail;
    for (let at = 0; at < length; at += 2) this.put(items[at], items[at + 1]);
    this.forgetTrail();
  }

  forgetTrail(): void {
    const { items, length } = this.trail;
    for (let at = 0; at < length; at += 2) this.isOnTrail[items[at]] = 0;
    this.trail.length = 0;
  }

  private gain(fact: number, cell: number): void {
    const word = cell >> 5;
    this.planes[(fact + 1) * this.words + word] |= 1 << cell;
    this.summaries[fact * this.summaryWords + (word >> 5)] |= 1 << word;
    this.counts[fact]++;
    this.worklist.note(2 * fact);
  }
}
