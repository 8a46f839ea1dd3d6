import { resized } from "../base/arrays.ts";
import { Refusal } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { grouped } from "../base/wording.ts";
import { Checkpoint, ROOT, UndoLimit } from "../ecs/builtin.ts";
import type { Column } from "../ecs/column.ts";
import type { World } from "../ecs/world.ts";
import type { Scene } from "../scene/scene.ts";
import { hasAction } from "../tree/tick/tick-input.ts";
import type { SceneTree } from "../tree/tree.ts";
import type { InputTable } from "./inputs.ts";
import { captureState, type State } from "./state.ts";
import { UndoBuffer } from "./undo-buffer.ts";

export const RESTART = -1;

const FIRST_CAPACITY = 16;
/** Growing fast is cheap: unwritten pages take no memory, while each discarded array does until it is collected. */
const GROWTH = 4;

/** A state that a game continues from, although no inputs lead to it: an arranged one, or that of an outdated save. */
export interface Resumption {
  readonly tick: number;
  readonly state: State;
}

/** A restart in the history, which took the game from one tick back to another. */
interface Restart {
  readonly entry: number;
  readonly from: number;
  readonly to: number;
  /** The log's length just after the restart, without the lines of a tick that asked for it. */
  readonly logged: number;
}

/** A game's inputs in order, with undo, redo and restart. */
export class History {
  /** An input's code or RESTART for each entry. Those from `position` on can be redone. */
  codes = new Int32Array(FIRST_CAPACITY);
  length = 0;
  position = 0;
  /** The state before the first entry, if that is not the scene's start. */
  resumption: Resumption | null = null;
  /** By entry, what the tick printed that asked for a restart. That tick may be gone, so no replay prints it again. */
  restartLines = new Map<number, readonly string[]>();
  /** The undo buffer's mark before each entry. */
  private marks = new Int32Array(FIRST_CAPACITY);
  /** Those before `position`. */
  private restarts: Restart[] = [];
  private readonly undoBuffer: UndoBuffer;
  private readonly world: World;
  private readonly status: Column;

  constructor(
    private readonly scene: Scene,
    private readonly tree: SceneTree,
    readonly inputs: InputTable,
  ) {
    this.world = tree.world;
    this.status = tree.world.globals.fields.status;
    this.undoBuffer = new UndoBuffer(tree, scene.registry);
  }

  /** Changes with every write, so it stays the same through a tick that changes nothing. */
  get mark(): number {
    return this.undoBuffer.mark;
  }

  /** Where the writes of the tick that was just played begin in the journal. */
  get lastMark(): number {
    return this.undoBuffer.entryOf(this.marks[this.position - 1]);
  }

  /** Whether `back` has nowhere to go because a rule has called `clearUndo`. */
  get isAtUndoLimit(): boolean {
    return this.undoLimit > 0 && this.lastMove() < 0;
  }

  /** The tick that each restart before the present returned to. */
  get restartTargets(): number[] {
    return this.restarts.map(({ to }) => to);
  }

  /** Makes tick 0 of a new game, in which `build` fills the world. What it returns runs after every `_ready`. */
  begin(build: () => (() => void) | undefined): void {
    let finish: (() => void) | undefined;
    this.world.isBeginning = true;
    this.tree.runner.start(() => {
      finish = build();
    });
    this.world.isBeginning = false;
    if (finish) this.clear(finish);
  }

  /** Plays one tick, unless the game has ended. */
  step(code: number): boolean {
    if (this.status.data[ROOT] !== 0) return false;
    this.append(code);
    if (this.tree.restartTick !== 0) this.restartAsAsked();
    return true;
  }

  /** Returns to the last checkpoint, or to the start. */
  restart(isAllowed = this.scene.data.restart !== false): boolean {
    this.tree.runner.assertIdle();
    if (!isAllowed || this.world.tick === this.restartTick()) return false;
    this.restartLines.delete(this.position);
    this.append(RESTART);
    return true;
  }

  undo(): boolean {
    const { world, undoBuffer } = this;
    this.tree.runner.assertIdle();
    if (this.position === 0) return false;
    const entry = --this.position;
    if (this.codes[entry] === RESTART) this.undoRestart();
    else if (world.tick === undoBuffer.oldestTick) this.returnTo(world.tick - 1);
    else {
      world.rewind(undoBuffer.entryOf(this.marks[entry]));
      this.tree.log.cutAfter(--world.tick);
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
    if (this.scene.data.undo === false) return false;
    const entry = this.lastMove();
    if (entry < 0) return false;
    while (this.position > entry) this.undo();
    return true;
  }

  /** The opposite of `back`: redoes entries up to and including the next one that `back` stops at. */
  forward(): boolean {
    const { position } = this;
    while (this.redo() && !this.isMove(this.position - 1));
    return this.position > position;
  }

  /** Continues from a state instead of from the start, and drops all entries. */
  resume(resumption: Resumption): void {
    this.undoBuffer.jumpTo(resumption.tick, resumption.state);
    this.resumption = resumption;
    this.dropEntries();
  }

  /** Runs `change` with the world writable. Undo stops at the result, and a save starts from it. */
  arrange(change: () => void): void {
    const { world } = this;
    const { length } = world.journal;
    try {
      this.tree.runner.edit(change);
    } catch (error) {
      world.rewind(length);
      throw error;
    }
    this.resume({ tick: world.tick, state: captureState(world) });
  }

  /** Returns to tick 0 and drops all entries. What `change` then does is part of the start, but of no save. */
  clear(change?: () => void): void {
    this.undoBuffer.returnToStart();
    for (const { logged } of this.restarts) this.tree.log.truncate(logged);
    this.tree.log.cutAfter(0);
    this.resumption = null;
    this.dropEntries();
    if (!change) return;
    this.tree.runner.edit(change);
    this.undoBuffer.startAnew();
  }

  /** Never trims the journal from now on, for a tool that keeps indexes into it. */
  keepJournal(): void {
    this.undoBuffer.journalLimit = Infinity;
  }

  /** Takes recorded entries, all of which can then be redone. The history must be empty. */
  load(codes: Int32Array<ArrayBuffer>): void {
    this.codes = codes;
    this.length = codes.length;
    this.reserve(codes.length + FIRST_CAPACITY);
  }

  copyFrom(other: History): void {
    this.codes = other.codes;
    this.marks = other.marks;
    this.length = other.length;
    this.position = other.position;
    this.resumption = other.resumption;
    this.restarts = [...other.restarts];
    this.restartLines = new Map(other.restartLines);
    this.undoBuffer.copyFrom(other.undoBuffer);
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
    const { undoBuffer, tree } = this;
    const { journal } = this.world;
    if (journal.length + journal.weight > undoBuffer.journalLimit) this.trimJournal();
    this.marks[entry] = undoBuffer.mark;
    tree.restartTick = 0;
    if (code === RESTART) this.applyRestart(entry);
    else tree.runner.tick(this.inputs.all[code]);
  }

  private trimJournal(): void {
    this.tree.runner.assertIdle();
    this.undoBuffer.trimJournal();
  }

  private get undoLimit(): number {
    return this.world.store(UndoLimit).fields.tick.data[ROOT];
  }

  /** The entry that `back` would take back, or -1. A restart can always be taken back. */
  private lastMove(): number {
    const first = this.position - (this.world.tick - this.undoLimit);
    for (let entry = this.position - 1; entry >= 0; entry--) {
      if (entry < first && this.codes[entry] !== RESTART) break;
      if (this.isMove(entry)) return entry;
    }
    return -1;
  }

  /** Whether `back` stops at this entry, which has been played. */
  private isMove(entry: number): boolean {
    const code = this.codes[entry];
    if (code === RESTART) return true;
    const changed = this.marks[entry] !== (entry + 1 < this.position ? this.marks[entry + 1] : this.undoBuffer.mark);
    if (!this.scene.isRealTime) return changed;
    // With `instantKeys`, a key that changed nothing is no move, as in a game of turns.
    return hasAction(this.inputs.all[code]) && (changed || !(this.scene.data as { instantKeys?: boolean }).instantKeys);
  }

  /** Call after a tick that asked for a restart. If the tick changed nothing, the restart replaces it. */
  private restartAsAsked(): void {
    const { tree, world } = this;
    // A probe inside this tick may have asked for the restart, and then the number is a later one.
    if (tree.restartTick !== world.tick || tree.status !== "playing") return;
    const isEmpty = this.lastMark === world.journal.length;
    if (world.tick - Number(isEmpty) === this.restartTick()) return;
    const lines = tree.log.linesOf(world.tick);
    if (isEmpty) this.undo();
    this.restartLines.set(this.position, lines);
    this.append(RESTART);
  }

  private restartTick(): number {
    const tick = this.world.store(Checkpoint).fields.tick.data[ROOT];
    // No inputs lead to a checkpoint from before the resumption.
    return tick > 0 && this.isResumed() ? Math.max(tick, this.resumption?.tick ?? 0) : tick;
  }

  /** Whether the present state descends from the resumption. After a restart to tick 0, it does not. */
  private isResumed(): boolean {
    return this.resumption !== null && this.restarts.every(({ to }) => to > 0);
  }

  private applyRestart(entry: number): void {
    const restart = { entry, from: this.world.tick, to: this.restartTick() };
    if (restart.to === 0) this.undoBuffer.returnToStart();
    else if (restart.to < restart.from) this.returnTo(restart.to);
    this.tree.log.cutAfter(restart.to);
    this.restarts.push({ ...restart, logged: this.tree.log.lines.length });
    const lines = this.restartLines.get(entry);
    if (lines) this.tree.log.carryOver(lines, restart.to);
  }

  private undoRestart(): void {
    const { from, to, logged } = this.restarts.pop() as Restart;
    this.tree.log.truncate(logged);
    if (to === 0 && this.resumption && this.isResumed())
      this.undoBuffer.jumpTo(this.resumption.tick, this.resumption.state);
    this.replayUpTo(from);
  }

  private returnTo(tick: number): void {
    const { world, undoBuffer } = this;
    if (tick < undoBuffer.oldestTick) undoBuffer.returnBefore(tick);
    else {
      world.rewind(undoBuffer.entryOf(this.marks[this.entryOfTick(tick + 1)]));
      world.tick = tick;
    }
    this.tree.log.cutAfter(world.tick);
    this.replayUpTo(tick);
  }

  private replayUpTo(tick: number): void {
    this.quietly(() => {
      while (this.world.tick < tick) {
        const entry = this.entryOfTick(this.world.tick + 1);
        this.apply(entry, this.codes[entry]);
      }
    });
    this.undoBuffer.raiseJournalLimit();
  }

  /** The entry that played a tick on the way to the present. */
  private entryOfTick(tick: number): number {
    const restart = this.restarts.findLast(({ to }) => to < tick);
    return restart ? restart.entry + tick - restart.to : tick - 1 - (this.resumption?.tick ?? 0);
  }

  private dropEntries(): void {
    this.position = 0;
    this.length = 0;
    if (this.restarts.length > 0) this.restarts = [];
    if (this.restartLines.size > 0) this.restartLines.clear();
  }

  private grow(): void {
    if (this.position >= LIMITS.ticks) throw tooManyTicks();
    this.reserve(GROWTH * this.position);
  }

  private reserve(capacity: number): void {
    this.codes = resized(this.codes, Math.min(capacity, LIMITS.ticks));
    this.marks = resized(this.marks, this.codes.length);
  }
}

export const tooManyTicks = (): Refusal => new Refusal(`past the limit of ${grouped(LIMITS.ticks)} ticks in a game`);
