import type { World } from "../ecs/world.ts";
import type { Registry } from "../scene/registry.ts";
import type { SceneTree } from "../tree/tree.ts";
import { applyState, captureState, isSparse, type State } from "./state.ts";

/** The journal is replaced by a keyframe once it has this many entries, or more in a large world. */
const WINDOW = 2 ** 16;
/** In a large world the journal grows further, so that keyframes stay cheap in comparison. */
const journalLimitFor = (values: number): number => Math.max(WINDOW, Math.min(32 * values, 2 ** 20), 2 * values);
/** When the keyframes together hold more values than this, every other one is dropped. */
const MOST_VALUES = 2 ** 21;
const FEWEST_KEYFRAMES = 4;

/** The whole state after one tick. It never changes, so clones share it. */
interface Keyframe {
  readonly tick: number;
  /** The value of `UndoBuffer.mark` at that tick. */
  readonly mark: number;
  readonly state: State;
  readonly size: number;
}

/**
 * What undo needs to reach earlier ticks. The journal covers only the latest ones. For older ticks there are keyframes,
 * from which replaying the inputs leads to any tick in between.
 */
export class UndoBuffer {
  /** The journal reaches back to this tick. */
  oldestTick = 0;
  /** How long the journal may grow. */
  journalLimit = WINDOW;
  /** The mark at the journal's start. */
  private base = 0;
  /** Tick 0, once the journal no longer reaches it. */
  private start: Keyframe | null = null;
  /** Oldest first. The journal starts at the last one. */
  private keyframes: Keyframe[] = [];
  private readonly world: World;

  constructor(
    private readonly tree: SceneTree,
    private readonly registry: Registry,
  ) {
    this.world = tree.world;
  }

  /** The number of writes that led to the present, in 32 bits. It tells whether a tick changed anything. */
  get mark(): number {
    return (this.base + this.world.journal.length) | 0;
  }

  /** The journal index of a mark that the journal still covers. */
  entryOf(mark: number): number {
    return (mark - this.base) | 0;
  }

  /** Call between ticks, once the journal has passed `journalLimit`. */
  trimJournal(): void {
    const { world } = this;
    const { size, journal } = world;
    this.journalLimit = journalLimitFor(size);
    if (journal.length + journal.weight <= this.journalLimit) return;
    const keyframe = this.capture();
    if (world.tick > this.oldestTick) this.keyframes.push(keyframe);
    const wasRewound = this.keepStart();
    if (wasRewound || isSparse(world.lastId, world.identity.count)) this.load(keyframe);
    else this.startAt(keyframe);
    this.dropKeyframes();
  }

  /** Loads the last keyframe at or before `tick`, and drops the later ones. */
  returnBefore(tick: number): void {
    while ((this.keyframes.at(-1)?.tick ?? 0) > tick) this.keyframes.pop();
    this.load(this.keyframes.at(-1) ?? (this.start as Keyframe));
  }

  returnToStart(): void {
    if (this.keyframes.length === 0) this.world.rewind(0);
    else this.load(this.start as Keyframe);
    this.keyframes = [];
    this.world.tick = 0;
  }

  /** Loads a state that no inputs lead to. */
  jumpTo(tick: number, state: State): void {
    this.keepStart();
    this.load({ tick, state, mark: 0, size: 0 });
    this.keyframes = [{ tick, state, mark: 0, size: this.world.size }];
  }

  /** Makes the present, which must be tick 0, the start. */
  startAnew(): void {
    this.world.clearJournal();
    this.start = null;
  }

  /** Avoids a new keyframe on every step when a player undoes and redoes near the journal's limit. */
  raiseJournalLimit(): void {
    const { length, weight } = this.world.journal;
    this.journalLimit = Math.max(this.journalLimit, length + weight + WINDOW / 2);
  }

  copyFrom({ oldestTick, journalLimit, base, start, keyframes }: UndoBuffer): void {
    Object.assign(this, { oldestTick, journalLimit, base, start, keyframes: [...keyframes] });
  }

  /** Captures tick 0 if that has not been done. Returns whether it had to rewind the world for that. */
  private keepStart(): boolean {
    if (this.start) return false;
    this.world.rewind(0);
    this.world.tick = 0;
    this.start = this.capture();
    return true;
  }

  private capture(): Keyframe {
    const { world } = this;
    return { tick: world.tick, mark: this.mark, state: captureState(world), size: world.size };
  }

  private load(keyframe: Keyframe): void {
    this.tree.runner.edit(() => applyState(this.world, keyframe.state, this.registry));
    this.world.tick = keyframe.tick;
    this.startAt(keyframe);
  }

  private startAt({ tick, mark }: Keyframe): void {
    this.world.clearJournalAndSweep();
    this.oldestTick = tick;
    this.base = mark;
  }

  /** The first may be one that no inputs lead to, and the journal starts at the last, so both are kept. */
  private dropKeyframes(): void {
    const { keyframes } = this;
    if (keyframes.length <= FEWEST_KEYFRAMES || keyframes.reduce((sum, { size }) => sum + size, 0) <= MOST_VALUES)
      return;
    this.keyframes = keyframes.filter((_, index) => index % 2 === 0 || index >= keyframes.length - 2);
  }
}
