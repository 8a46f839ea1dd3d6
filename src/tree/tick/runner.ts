// A tick is one step of a game: the unit of undo, saves and searches. `Runner.play` is the whole of it.
// The other methods decide what becomes of its writes: `tick` keeps them, and `probe` takes them back.

import { copyForScript } from "../../base/copy.ts";
import { GridotError, messageOf, placed, Refusal } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped } from "../../base/wording.ts";
import type { Store } from "../../ecs/store.ts";
import type { World } from "../../ecs/world.ts";
import { Constants } from "../constants/constants.ts";
import { explainFrozenWrite } from "../constants/lock.ts";
import { Held, resolveHeldKeys } from "../input/held.ts";
import type { SceneTree } from "../tree.ts";
import { answer, answerIn, PendingDialog } from "../waiting/dialog.ts";
import { Stacks } from "../waiting/stacks.ts";
import { DeferredQueue } from "./deferred.ts";
import type { Motion } from "./motion.ts";
import { running } from "./running.ts";
import { Schedule } from "./schedule.ts";
import type { Phase, SystemHooks } from "./system.ts";
import { NO_INPUT, type TickInput } from "./tick-input.ts";

const NO_SYSTEMS = new Schedule([]);

/** Runs the ticks of one tree. */
export class Runner {
  /** The input of the running tick, as systems and scripts see it. */
  input: TickInput = NO_INPUT;
  /** Whose turn it was as the running tick began. */
  player = "";
  deferred: DeferredQueue;
  readonly stacks: Stacks;
  /** True inside `probe`. */
  isProbing = false;
  private readonly world: World;
  private readonly motion: Motion;
  private readonly heldKeys: Store;
  private readonly dialogs: Store;
  private readonly hasSettleHooks: boolean;
  private readonly hasPlayers: boolean;
  /** What the scripts and the bound systems keep outside the world. */
  private constants: Constants | undefined;
  private startHooks: (() => void)[] = [];
  /** The systems of the phases `tick` and `move`, in the scene's order. */
  private tickSystems = NO_SYSTEMS;
  private moveSystems = NO_SYSTEMS;
  private endSystems = NO_SYSTEMS;
  /** The systems that have a `hasWork`. */
  private reactiveSystems = NO_SYSTEMS;
  private isStopped = false;
  private isCancelled = false;

  constructor(private readonly tree: SceneTree) {
    this.world = tree.world;
    this.motion = tree.motion;
    this.deferred = new DeferredQueue(tree.world);
    this.stacks = new Stacks(tree);
    this.heldKeys = tree.world.store(Held);
    this.dialogs = tree.world.store(PendingDialog);
    this.hasSettleHooks = tree.hooks.settle.used;
    this.hasPlayers = tree.blueprint.players.length > 0;
  }

  /** The steps of a tick. A game's start and an edit take the same steps, with no input and fewer systems. */
  private play(input: TickInput | null, systems: Schedule, endSystems: Schedule): void {
    const { tree, motion, deferred } = this;
    if (this.hasPlayers) this.player = tree.player;

    // 1. Read the input. Most ticks have a bare action or none, no held key and no dialog, and need nothing here.
    if (input !== null && (!input.isPlain || this.heldKeys.count > 0 || this.dialogs.count > 0)) this.readInput(input);

    // 2. Run each system once, in the scene's order. Scripts get `_input` and `_process` from two of them.
    this.runSystems(systems);

    // 3. Repeat until nothing is left to do: a late step may still have to teleport or hurt, and scripts may have asked
    // for more steps or deferred some work. Each of those may cause more.
    for (let round = 0; !this.isCancelled; round++) {
      if (round > LIMITS.tickWork) throw neverSettles();
      if (this.catchUp()) continue;
      if (this.hasSettleHooks && !this.isStopped) tree.hooks.settle.callAll();
      if (motion.hasPendingSignals) motion.emitSignals();
      if (motion.hasRequests && !this.isStopped) this.runMoveSystems();
      else if (!deferred.isEmpty) deferred.flush();
      else if (!this.hasSettleHooks || !this.catchUp()) break;
    }

    // 4. Nothing moves any more, so the `end` systems can decide whether the game is won or lost.
    this.runSystems(endSystems);

    // 5. Finish the work that they deferred.
    for (let round = 0; !deferred.isEmpty; round++) {
      if (round > LIMITS.tickWork) throw neverSettles();
      deferred.flush();
    }

    // 6. No script runs any more, so the variables of the methods that wait have their final values.
    if (this.stacks.isInUse) this.stacks.close();
  }

  /** Turns presses and releases into actions. An open dialog takes the input, and the systems get none. */
  private readInput(input: TickInput): void {
    const actions = resolveHeldKeys(this.tree, input);
    this.input = this.dialogs.count > 0 ? NO_INPUT : actions;
    const given = answerIn(input);
    if (given) answer(this.tree, given.args);
    this.motion.emitSignals();
  }

  /** After each system, emits `moved`, `entered` and `exited` for the nodes that it moved. */
  private runSystems(systems: Schedule): void {
    const { motion } = this;
    for (let system = systems.first; system !== null && !this.isStopped; system = system.next) {
      system.tick();
      if (motion.hasPendingSignals) motion.emitSignals();
    }
  }

  /** Runs again each system that has been left something to do. Returns whether any had. */
  private catchUp(): boolean {
    let hadWork = false;
    for (let system = this.reactiveSystems.first; system !== null && !this.isStopped; system = system.next) {
      if (!system.hasWork?.()) continue;
      hadWork = true;
      system.tick();
      this.motion.emitSignals();
    }
    return hadWork;
  }

  private runMoveSystems(): void {
    const { resolved } = this.motion;
    this.runSystems(this.moveSystems);
    if (this.motion.resolved === resolved && !this.isStopped)
      throw new GridotError('a script called move(), which needs "push" among the scene\'s "systems"');
  }

  /** Plays one tick. If it throws, the world is as it was before. */
  tick(input: TickInput): void {
    const { world } = this;
    const { recorder } = this.tree;
    const mark = world.journal.length;
    const outer = this.open(input);
    recorder?.begin();
    world.tick++;
    try {
      this.play(input, this.tickSystems, this.endSystems);
      if (this.isCancelled) {
        recorder?.cancel();
        world.rewind(mark);
      }
    } catch (error) {
      try {
        this.dropTick(mark);
      } catch {
        // A listener that threw on a write throws again as the write is undone. The first error is the one to report.
      }
      throw this.explain(error);
    } finally {
      this.close(outer);
    }
    recorder?.end(input);
  }

  /** Plays one tick and takes it back, to learn what `input` would do. An `end` system may call it inside a tick. */
  probe(input: TickInput): "changed" | "same" | "refused" {
    const { world, tree, input: outerInput, player, deferred, isProbing } = this;
    const { muted } = tree.signals;
    const { open } = world;
    const { rounds } = running;
    if (open && this.stacks.isInUse) this.stacks.close();
    const mark = world.journal.length;
    const outer = this.open(input);
    if (!deferred.isEmpty) this.deferred = new DeferredQueue(world);
    this.isProbing = true;
    tree.signals.muted = true;
    world.tick++;
    try {
      this.play(input, this.tickSystems, this.endSystems);
      return !this.isCancelled && world.journal.length > mark ? "changed" : "same";
    } catch (error) {
      if (error instanceof Refusal) return "refused";
      throw this.explain(error);
    } finally {
      this.dropTick(mark);
      this.open(outerInput);
      this.player = player;
      this.deferred = deferred;
      this.isProbing = isProbing;
      tree.signals.muted = muted;
      running.tree = outer;
      running.rounds = rounds;
      world.open = open;
    }
  }

  /** Makes tick 0: `build` fills the world, then the systems start and the scripts get `_ready`. */
  start(build: () => void): void {
    this.edit(() => {
      const { hooks, root } = this.tree;
      hooks.building = true;
      build();
      this.bind();
      for (const start of this.startHooks) start();
      hooks.building = false;
      hooks.ready(root.$entity);
      this.play(null, NO_SYSTEMS, this.endSystems);
    });
    this.world.clearJournal();
  }

  /** Lets `change` write to the world outside any tick. */
  edit(change: () => void): void {
    const outer = this.open(NO_INPUT);
    try {
      change();
      if (this.stacks.isInUse) this.stacks.close();
    } catch (error) {
      this.deferred.clear();
      throw this.explain(error);
    } finally {
      this.close(outer);
    }
  }

  /** Inside `edit`: makes the steps, deferred calls and frees that have been asked for. */
  finishEdit(): void {
    this.motion.emitSignals();
    this.play(null, NO_SYSTEMS, NO_SYSTEMS);
  }

  /** Binds the scene's systems to the tree. */
  bind(): void {
    const { tree } = this;
    const { systems, settings } = tree.blueprint;
    const constants = Constants.forBinding(this.stacks.constants);
    const ownSettings = copyForScript(settings);
    const results = constants.collect(() => systems.map(({ bind }) => bind(tree, ownSettings)));
    this.constants = constants;
    const bound = results.map((result, index) => {
      const { phase } = systems[index];
      const { start, tick, needs, hasWork }: SystemHooks = typeof result === "function" ? { tick: result } : result;
      return { phase, start, tick, hasWork, needs: needs && this.world.store(needs) };
    });
    const scheduleOf = (...phases: Phase[]): Schedule =>
      new Schedule(bound.filter(({ phase }) => phases.includes(phase)));
    this.startHooks = bound.flatMap(({ start }) => start ?? []);
    this.tickSystems = scheduleOf("tick", "move");
    this.moveSystems = scheduleOf("move");
    this.endSystems = scheduleOf("end");
    this.reactiveSystems = new Schedule(bound.filter(({ hasWork }) => hasWork));
  }

  /** Skips the rest of this tick's systems. */
  stop(): void {
    this.isStopped = true;
  }

  /** Skips the rest of this tick's systems, and takes back its writes when it ends. */
  cancel(): void {
    this.isStopped = true;
    this.isCancelled = true;
  }

  /** Observers run in the middle of a tick, so they must not start or undo one. */
  assertIdle(): void {
    if (this.tree.signals.observing) throw new GridotError("an observer cannot play or undo; do it after step returns");
  }

  /** Makes the world writable, and this tree the running one. Returns the tree that ran before, for `close`. */
  private open(input: TickInput): SceneTree | null {
    this.assertIdle();
    const outer = running.tree;
    running.tree = this.tree;
    running.rounds = 0;
    this.world.open = true;
    this.input = input;
    this.isStopped = false;
    this.isCancelled = false;
    this.motion.clear();
    this.constants?.beginTick();
    if (this.stacks.isInUse) this.stacks.forget();
    return outer;
  }

  private close(outer: SceneTree | null): void {
    running.tree = outer;
    running.rounds = 0;
    this.world.open = false;
  }

  /** Takes back the running tick, which began when the journal had the length `mark`. */
  private dropTick(mark: number): void {
    this.world.rewind(mark);
    this.tree.log.cutAfter(--this.world.tick);
    this.deferred.clear();
  }

  /** Turns whatever a script threw into an error at the script's own line. */
  private explain(error: unknown): unknown {
    if (error instanceof Refusal) return error;
    const place = this.tree.blueprint.locateError(error) ?? {};
    if (error instanceof GridotError) return placed(error, place);
    return new GridotError(explainFrozenWrite(messageOf(error)), place, { cause: error });
  }
}

const neverSettles = (): GridotError =>
  new GridotError(`the turn never settles: past the limit of ${grouped(LIMITS.tickWork)} rounds in a tick`);
