import { GridotError, Refusal } from "../base/errors.ts";
import { Checkpoint, ROOT, type Status } from "../ecs/builtin.ts";
import { seedState } from "../ecs/random.ts";
import type { Snapshot } from "../ecs/snapshot/packing.ts";
import { type SharedLayout, Snapshots } from "../ecs/snapshot/snapshots.ts";
import type { World } from "../ecs/world.ts";
import type { Scene } from "../scene/scene.ts";
import { inputMayMatter } from "../tree/tick/probe.ts";
import type { SceneTree } from "../tree/tree.ts";
import { Game } from "./game.ts";
import type { InputTable } from "./inputs.ts";
import { formatEvent } from "./lines.ts";

export type { Snapshot };

/**
 * - `unchanged`: no field changed, and no script has read the tick.
 * - `refused`: the game refused the action, and no tick passed.
 * - `restarted`: the game asked for a restart. The world is as it was before the step; load where a restart leads.
 */
export type StepResult = "changed" | "unchanged" | "refused" | "restarted";

export interface SimulatorOptions {
  /** Keeps the tick, the counters and the nodes' ids in every snapshot, so that the game's hash is the real one. */
  exact?: boolean;
  /** Plays by this scene's rules. It must have the systems and tiles of the game's own. */
  scene?: Scene;
  shared?: SharedLayout;
}

/** A script has read the tick, a counter or a node's id, which snapshots had left out. Call `reset` and start again. */
export class OutdatedSnapshots extends Error {}

/** The snapshot of a simulator's start. */
export const START: Snapshot = Int32Array.of(1);

/**
 * A copy of a game for searches: it stores a position as a snapshot, loads one, and plays a tick from it. It keeps no
 * history and no log, and calls no observers. A snapshot is valid only in the simulator that made it.
 */
export class Simulator {
  /** To read the present position from. Do not play it. */
  readonly game: Game;
  readonly tree: SceneTree;
  readonly world: World;
  snapshots: Snapshots;
  private readonly inputs: InputTable;
  /** The scene's actions, unless a script lists them or an argument names the members of a group, which come and go. */
  private fixedActions: readonly number[] | undefined;

  /** The game's present position becomes the start. The game itself is never touched. */
  constructor(
    game: Game,
    private readonly options: SimulatorOptions = {},
  ) {
    this.game = new Game(options.scene ?? game.scene, game.start, game);
    this.tree = this.game.tree;
    this.world = this.tree.world;
    this.inputs = this.game.history.inputs;
    this.tree.signals.muted = true;
    this.tree.log.cutAfter(-1);
    this.snapshots = new Snapshots(this.world, options.exact, options.shared);
  }

  get status(): Status {
    return this.tree.status;
  }

  /** Whether the step that was just played set a checkpoint, so that restarts now lead here. */
  get isAtCheckpoint(): boolean {
    return this.world.store(Checkpoint).fields.tick.data[ROOT] === this.world.tick;
  }

  /** The present position. It is written into `reuse` if that is long enough. */
  store(reuse?: Snapshot): Snapshot {
    const packed = this.snapshots.store();
    const [length] = packed;
    const snapshot = reuse !== undefined && reuse !== START && reuse.length >= length ? reuse : new Int32Array(length);
    for (let at = 0; at < length; at++) snapshot[at] = packed[at];
    return snapshot;
  }

  /** It costs in proportion to what differs from the present position. */
  load(snapshot: Snapshot): void {
    this.snapshots.load(snapshot);
  }

  /** Takes back every step and edit since the last `load` or `commit`. */
  revert(): void {
    this.snapshots.revert();
  }

  /** Makes the present position the one that `revert` returns to. */
  commit(): void {
    this.snapshots.commit();
  }

  /** Every action that can be given now, by number, as far as they can be listed. `WAIT` is not among them. */
  actions(): readonly number[] {
    const { game, tree } = this;
    const hasDialog = tree.dialog !== null;
    if (this.fixedActions && !hasDialog) return this.fixedActions;
    // A node without a name cannot be typed.
    const events = game.scene.choices(tree).filter(({ args }) => !args.includes(""));
    this.assertUpToDate();
    const actions = events.map((event) => this.inputs.codeOfChoice(event));
    const namesGroup = game.actions.some(({ args }) => args.some(({ group }) => group !== undefined));
    if (!hasDialog && !namesGroup && !game.scene.actionList) this.fixedActions = actions;
    return actions;
  }

  /** Whether an action may change something now. It costs a tick. */
  isLegal(action: number): boolean {
    const isLegal = this.status === "playing" && inputMayMatter(this.tree, this.inputs.all[action]);
    this.tree.restartTick = 0;
    this.assertUpToDate();
    return isLegal;
  }

  legalActions(): number[] {
    return this.actions().filter((action) => this.isLegal(action));
  }

  /** An action as `game.step` takes it. */
  lineOf(action: number): string {
    return this.inputs.all[action].events.map(formatEvent).join(" + ") || "wait";
  }

  /** Plays one tick of a game that has not ended. A script's mistake is thrown, and leaves the world as it was. */
  step(action: number): StepResult {
    const { tree, world } = this;
    const mark = world.journal.length;
    try {
      tree.runner.tick(this.inputs.all[action]);
    } catch (error) {
      tree.restartTick = 0;
      // The script may have failed only because it read a stale tick or counter.
      if (error instanceof GridotError) this.assertUpToDate();
      if (error instanceof Refusal) return "refused";
      throw error;
    }
    if (tree.log.lines.length > 0) tree.log.cutAfter(-1);
    const restarts = tree.restartTick === world.tick && this.status === "playing";
    tree.restartTick = 0;
    this.assertUpToDate();
    if (!restarts) return world.journal.length > mark || world.tickWasRead ? "changed" : "unchanged";
    world.rewind(mark);
    world.tick--;
    return "restarted";
  }

  /** Changes the present position outside a tick: `change` may do what a script may. */
  edit(change: () => void): void {
    this.tree.runner.edit(change);
  }

  /** Replaces the state of the random numbers, as a change of the present position. */
  reseed(seed: number): void {
    this.world.globals.fields.random.write(ROOT, seedState(seed));
  }

  /** Makes the present position the start. Earlier snapshots and tables can no longer be used. */
  rebase(): void {
    this.snapshots = new Snapshots(this.world, this.options.exact, this.options.shared);
  }

  /** Returns to the start, and from now on keeps what scripts have read. Earlier snapshots can no longer be used. */
  reset(): void {
    this.snapshots.loadStart();
    this.rebase();
  }

  /** Runs `search`, and runs it again from the start whenever a step outdates its snapshots. */
  run<T>(search: () => T): T {
    for (;;) {
      try {
        return search();
      } catch (error) {
        this.recoverFrom(error);
      }
    }
  }

  /** As `run`, for a search that pauses. */
  *runInSteps<Progress, T>(search: () => Generator<Progress, T, void>): Generator<Progress, T, void> {
    for (;;) {
      try {
        return yield* search();
      } catch (error) {
        this.recoverFrom(error);
      }
    }
  }

  private recoverFrom(error: unknown): void {
    if (!(error instanceof OutdatedSnapshots)) throw error;
    this.reset();
  }

  private assertUpToDate(): void {
    if (this.snapshots.isOutdated) throw new OutdatedSnapshots();
  }
}
