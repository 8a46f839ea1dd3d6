import { GridotError, messageOf, placed, Refusal } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped, quote } from "../../base/wording.ts";
import type { Store } from "../../ecs/store.ts";
import type { World } from "../../ecs/world.ts";
import { deliver, Held } from "../input/held.ts";
import type { SceneTree } from "../tree.ts";
import { answer, answerIn, Saying } from "../waiting/dialog.ts";
import type { Motion } from "./motion.ts";
import { running } from "./running.ts";
import { Schedule } from "./schedule.ts";
import type { Phase, SystemHooks } from "./system.ts";
import { NO_INPUT, type TickInput } from "./tick-input.ts";

type Step = () => void;

const NOTHING = new Schedule([]);

/** Runs ticks: the systems in order, further rounds until all has settled, deferred calls, then the outcome. */
export class Runner {
  input: TickInput = NO_INPUT;
  /** True while a tick is only being tried. */
  isProbing = false;
  private readonly world: World;
  private readonly held: Store;
  private readonly dialogs: Store | undefined;
  private readonly motion: Motion;
  private starts: Step[] = [];
  private firstRound = NOTHING;
  private laterRounds = NOTHING;
  private endings = NOTHING;
  private deferred: { id: number; method: string; args: readonly unknown[] }[] = [];
  private doomed = new Set<number>();
  private failure: GridotError | undefined;
  /** Whether there are deferred calls, queued frees or a failure. */
  private isUntidy = false;
  private readonly hasSettleHooks: boolean;
  private stopped = false;
  private cancelled = false;

  constructor(private readonly tree: SceneTree) {
    this.world = tree.world;
    this.held = tree.world.store(Held);
    this.dialogs = tree.world.store(Saying);
    this.motion = tree.motion;
    this.hasSettleHooks = tree.hooks.settle.used;
  }

  /** Binds the scene's systems to the tree. */
  bind(): void {
    const { tree } = this;
    const bound = tree.blueprint.systems.map(({ bind, phase }) => {
      const result = bind(tree, tree.blueprint.settings);
      const { start, tick, needs }: SystemHooks = typeof result === "function" ? { tick: result } : result;
      return { phase, start, tick, needs: needs && this.world.store(needs) };
    });
    const scheduleOf = (...phases: Phase[]): Schedule =>
      new Schedule(bound.filter(({ phase }) => phases.includes(phase)));
    this.starts = bound.flatMap(({ start }) => start ?? []);
    this.firstRound = scheduleOf("tick", "move");
    this.laterRounds = scheduleOf("move");
    this.endings = scheduleOf("end");
  }

  /** Makes tick 0: `build` fills the world, then systems and scripts get ready. */
  start(build: Step): void {
    this.edit(() => {
      const { hooks, root } = this.tree;
      hooks.building = true;
      build();
      this.bind();
      for (const start of this.starts) start();
      hooks.building = false;
      hooks.ready(root.$entity);
      this.settle(NOTHING);
      this.conclude();
    });
    this.world.forgetJournal();
  }

  /** Runs `change` with the world open, outside any tick. */
  edit(change: Step): void {
    const outer = this.enter(NO_INPUT);
    try {
      change();
    } catch (error) {
      this.forgetQueued();
      throw this.explain(error);
    } finally {
      this.leave(outer);
    }
  }

  /** Inside `edit`: makes the steps, deferred calls and frees that have been asked for. */
  finishEdit(): void {
    this.motion.announce();
    this.settle(NOTHING);
  }

  /** Plays one tick. If it throws, the world is as it was before. */
  tick(input: TickInput): void {
    const { world } = this;
    const mark = world.journal.length;
    const outer = this.enter(input);
    world.tick++;
    try {
      this.play(input);
      if (this.cancelled) this.abandon(mark);
    } catch (error) {
      this.abandon(mark);
      this.tree.log.cutAfter(--world.tick);
      throw this.explain(error);
    } finally {
      this.leave(outer);
    }
  }

  /** What a tick with `input` would do. It leaves no trace, and may be called by an `end` system. */
  probe(input: TickInput): "changed" | "same" | "refused" {
    const { world, tree, input: outerInput, deferred, doomed, isUntidy, isProbing } = this;
    const { muted } = tree.signals;
    const { open } = world;
    const mark = world.journal.length;
    const outer = this.enter(input);
    if (isUntidy) this.forgetQueued();
    this.isProbing = true;
    tree.signals.muted = true;
    world.tick++;
    try {
      this.play(input);
      return !this.cancelled && world.journal.length > mark ? "changed" : "same";
    } catch (error) {
      if (error instanceof Refusal) return "refused";
      throw this.explain(error);
    } finally {
      world.rewind(mark);
      tree.log.cutAfter(--world.tick);
      this.enter(outerInput);
      if (isUntidy) Object.assign(this, { deferred, doomed, isUntidy });
      else if (this.isUntidy) this.forgetQueued();
      this.isProbing = isProbing;
      tree.signals.muted = muted;
      running.tree = outer;
      world.open = open;
    }
  }

  /** An observer that played or undid would pull the tick from under its own feet. */
  assertIdle(): void {
    if (this.tree.signals.observing) throw new GridotError("an observer cannot play or undo; do it after step returns");
  }

  /** Skips the rest of this tick's systems. */
  stop(): void {
    this.stopped = true;
  }

  cancel(): void {
    this.stopped = true;
    this.cancelled = true;
  }

  /** Frees `id` at the end of the tick. */
  doom(id: number): void {
    this.doomed.add(id);
    this.isUntidy = true;
  }

  isDoomed(id: number): boolean {
    return this.doomed.has(id);
  }

  /** Ends the tick with `error`, from a place where a throw would be lost. */
  fail(error: GridotError): void {
    this.failure ??= error;
    this.isUntidy = true;
  }

  /** Calls a node's method at the end of the tick. */
  defer(id: number, method: string, args: readonly unknown[]): void {
    if (this.deferred.push({ id, method, args }) > LIMITS.tickWork)
      throw new GridotError(
        `${quote(method)} is deferred past the limit of ${grouped(LIMITS.tickWork)} calls in a tick`,
      );
    this.isUntidy = true;
  }

  private enter(input: TickInput): SceneTree | null {
    this.assertIdle();
    const outer = running.tree;
    running.tree = this.tree;
    running.rounds = 0;
    this.world.open = true;
    this.input = input;
    this.stopped = false;
    this.cancelled = false;
    this.motion.clear();
    return outer;
  }

  private leave(outer: SceneTree | null): void {
    running.tree = outer;
    running.rounds = 0;
    this.world.open = false;
  }

  private play(input: TickInput): void {
    if (!input.isPlain || this.held.count > 0) this.input = deliver(this.tree, input);
    if (!input.isPlain || this.dialogs?.count !== 0) this.converse(input);
    this.settle(this.firstRound);
    this.conclude();
  }

  /** While a dialog is open, the rules get no input. */
  private converse(input: TickInput): void {
    const given = answerIn(input);
    if (this.dialogs?.count !== 0) this.input = NO_INPUT;
    if (given) answer(this.tree, given.args);
    this.motion.announce();
  }

  private abandon(mark: number): void {
    this.world.rewind(mark);
    if (this.isUntidy) this.forgetQueued();
  }

  private run(schedule: Schedule): void {
    const { motion } = this;
    for (let link = schedule.first; link !== null && !this.stopped; link = link.next) {
      link.tick();
      if (motion.hasNews) motion.announce();
    }
  }

  private settle(firstRound: Schedule): void {
    this.run(firstRound);
    if (this.hasSettleHooks || this.isUntidy || this.motion.hasRequests) this.runOn();
  }

  private runOn(): void {
    const { motion, tree } = this;
    for (let rounds = 0; !this.cancelled; rounds++) {
      assertSettles(rounds);
      if (!this.stopped) tree.hooks.settle.callAll();
      motion.announce();
      if (motion.hasRequests && !this.stopped) this.resolveRequests();
      else if (this.isUntidy) this.tidy();
      else return;
    }
  }

  private resolveRequests(): void {
    const { resolved } = this.motion;
    this.run(this.laterRounds);
    if (this.motion.resolved === resolved && !this.stopped)
      throw new GridotError('a script called move(), which needs "push" among the scene\'s "systems"');
  }

  /** Makes the deferred calls, then frees what is queued. */
  private tidy(): void {
    const { world } = this;
    for (const { id, method, args } of this.deferred) if (world.isAlive(id)) world.nodeOf(id).call(method, ...args);
    const { doomed, failure } = this;
    if (failure) throw failure;
    this.forgetQueued();
    for (const id of doomed) if (world.isAlive(id)) world.nodeOf(id).free();
  }

  private forgetQueued(): void {
    this.deferred = [];
    this.doomed = new Set();
    this.failure = undefined;
    this.isUntidy = false;
  }

  private conclude(): void {
    this.run(this.endings);
    // A node's `_exitTree` may queue more.
    for (let rounds = 0; this.isUntidy; rounds++) {
      assertSettles(rounds);
      this.tidy();
    }
  }

  /** Turns whatever a script threw into an error at the script's own line. */
  private explain(error: unknown): unknown {
    if (error instanceof Refusal) return error;
    const place = this.tree.blueprint.locateError(error) ?? {};
    if (error instanceof GridotError) return placed(error, place);
    const message = messageOf(error);
    const [, field] = /^Cannot (?:add|define) property (.+), object is not extensible/.exec(message) ?? [];
    const undeclared = `"${field}" is not a declared field, so undo and saves would miss it; declare it in Script({ … })`;
    return new GridotError(field ? undeclared : message, place, { cause: error });
  }
}

function assertSettles(rounds: number): void {
  if (rounds > LIMITS.tickWork)
    throw new GridotError(`the turn never settles: past the limit of ${grouped(LIMITS.tickWork)} rounds in a tick`);
}
