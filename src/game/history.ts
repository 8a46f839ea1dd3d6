import { resized } from "../base/arrays.ts";
import { Refusal } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { grouped } from "../base/wording.ts";
import { ROOT } from "../ecs/builtin.ts";
import type { Column } from "../ecs/column.ts";
import type { World } from "../ecs/world.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneTree } from "../tree/tree.ts";
import { type InputTable, WAIT } from "./inputs.ts";
import { applyState, type State } from "./state.ts";

export const RESTART = -1;

const FIRST_CAPACITY = 16;
/** A guess that saves growing the journal step by step; room that stays unwritten takes no memory. */
const WRITES_PER_TICK = 4;

/** A state that a game went on from, when the inputs that led to it no longer do. */
export interface Resumption {
  readonly tick: number;
  readonly state: State;
}

/** A game's inputs in order, and the way back and forth through them. */
export class History {
  /** An input's code or RESTART for each entry. Those from `position` on can be redone. */
  codes = new Int32Array(FIRST_CAPACITY);
  length = 0;
  position = 0;
  /** What stands before the first entry, if not the scene's start. */
  resumption: Resumption | null = null;
  /** The journal's length before each entry. */
  private marks = new Int32Array(FIRST_CAPACITY);
  private readonly world: World;
  private readonly status: Column;

  constructor(
    private readonly scene: Scene,
    private readonly tree: SceneTree,
    readonly inputs: InputTable,
  ) {
    this.world = tree.world;
    this.status = tree.world.globals.fields.status;
  }

  /** Makes tick 0 of a new game, in which `build` fills the world. */
  begin(build: () => void): void {
    this.world.isBeginning = true;
    this.tree.runner.start(build);
    this.world.isBeginning = false;
  }

  /** Plays one tick, unless the game has ended. */
  step(code: number): boolean {
    if (this.status.data[ROOT] !== 0) return false;
    this.append(code);
    return true;
  }

  restart(): boolean {
    this.tree.runner.assertIdle();
    if (this.world.tick === 0) return false;
    this.append(RESTART);
    return true;
  }

  undo(): boolean {
    this.tree.runner.assertIdle();
    if (this.position === 0) return false;
    const entry = --this.position;
    if (this.codes[entry] === RESTART) this.replayUpTo(entry);
    else {
      this.world.rewind(this.marks[entry]);
      this.tree.log.cutAfter(--this.world.tick);
    }
    return true;
  }

  redo(): boolean {
    if (this.position === this.length) return false;
    this.apply(this.position, this.codes[this.position]);
    this.position++;
    return true;
  }

  /** Returns to just before the last key of a real-time game, or the last turn that changed something. */
  back(): boolean {
    this.tree.runner.assertIdle();
    let entry = this.position - 1;
    for (let end = this.world.journal.length; entry >= 0 && this.codes[entry] !== RESTART; end = this.marks[entry--])
      if (this.scene.isRealTime ? this.codes[entry] !== WAIT : this.marks[entry] < end) break;
    if (entry < 0) return false;
    while (this.position > entry) this.undo();
    return true;
  }

  /** Goes on from a state instead of from the start. The history must be empty. */
  resume(resumption: Resumption): void {
    this.tree.runner.edit(() => applyState(this.world, resumption.state, this.scene.registry));
    this.world.tick = resumption.tick;
    this.resumption = resumption;
  }

  /** Takes over recorded entries, all of them yet to be redone. The history must be empty. */
  load(codes: Int32Array<ArrayBuffer>): void {
    this.codes = codes;
    this.length = codes.length;
    this.reserve(codes.length + FIRST_CAPACITY);
    this.world.journal.reserve(WRITES_PER_TICK * codes.length);
  }

  copyFrom(other: History): void {
    this.codes = other.codes;
    this.marks = other.marks;
    this.length = other.length;
    this.position = other.position;
    this.resumption = other.resumption;
    this.reserve(other.length + FIRST_CAPACITY);
  }

  /** Runs `play` without telling observers. */
  quietly(play: () => void): void {
    const { signals } = this.tree;
    const { muted } = signals;
    signals.muted = true;
    try {
      play();
    } finally {
      signals.muted = muted;
    }
  }

  private append(code: number): void {
    const entry = this.position;
    if (entry === this.codes.length) this.grow();
    this.apply(entry, code);
    this.codes[entry] = code;
    this.position = entry + 1;
    this.length = entry + 1;
  }

  private apply(entry: number, code: number): void {
    if (code === RESTART) this.rewindAll();
    else {
      this.marks[entry] = this.world.journal.length;
      this.tree.runner.tick(this.inputs.all[code]);
    }
  }

  private rewindAll(): void {
    this.world.rewind(0);
    this.world.tick = 0;
    this.tree.log.cutAfter(0);
  }

  // A restart empties the journal, so undoing one plays the attempt before it again.
  private replayUpTo(end: number): void {
    const start = this.codes.subarray(0, end).lastIndexOf(RESTART) + 1;
    if (start === 0 && this.resumption) this.resume(this.resumption);
    this.quietly(() => {
      for (let entry = start; entry < end; entry++) this.apply(entry, this.codes[entry]);
    });
  }

  private grow(): void {
    if (this.position >= LIMITS.ticks) throw tooManyTicks();
    this.reserve(2 * this.position);
  }

  private reserve(capacity: number): void {
    this.codes = resized(this.codes, Math.min(capacity, LIMITS.ticks));
    this.marks = resized(this.marks, this.codes.length);
  }
}

export const tooManyTicks = (): Refusal => new Refusal(`past the limit of ${grouped(LIMITS.ticks)} ticks in a game`);
