import type { Status } from "../ecs/builtin.ts";
import { Game } from "../game/game.ts";
import { WAIT } from "../game/inputs.ts";
import type { Snapshot } from "../game/simulator.ts";
import { Actions, UNAVAILABLE } from "./actions.ts";
import type { LevelSimulator, Setup } from "./level.ts";
import type { Canvas } from "./observation-writer.ts";
import { NO_CHANGE, type Outcome, UNCACHED } from "./step-cache.ts";

/** A position, with the state values that go with it. It never changes. */
interface Checkpoint {
  readonly snapshot: Snapshot;
  readonly values: Float64Array;
}

/** All that `restore` needs to go on from where an episode was. */
export interface EpisodeCopy {
  readonly level: LevelSimulator;
  readonly generation: number;
  readonly seed: number;
  readonly actions: readonly number[];
  readonly present: Checkpoint;
  readonly checkpoint: Checkpoint | undefined;
}

/**
 * One game of a batch: a position of a level's simulator, and the actions that led to it. It writes what the agent sees
 * into `canvas`, `mask` and `values`.
 */
export class Episode implements Outcome {
  /** `start` sets it. */
  level!: LevelSimulator;
  seed = 0;
  status: Status = "playing";
  player = 0;
  winner = -1;
  /** The state's values, by the index of their names. */
  readonly values: Float64Array;
  actions: number[] = [];
  /** Where the position is in the cache. If it is UNCACHED, `snapshot` holds the position. */
  private position = UNCACHED;
  private snapshot: Snapshot | undefined;
  /** Where a restart leads, if not to the level's start. */
  private checkpoint: Checkpoint | undefined;
  /** The level's generation when the position was stored. */
  private generation = 0;
  /** A `Game` that follows the episode, once someone has asked for one. */
  private follower: { readonly game: Game; readonly actions: Actions } | undefined;
  /** A step is worked out in these, so that one which throws leaves the episode as it was. */
  private readonly nextValues: Float64Array;
  private readonly nextOutcome: Outcome;

  constructor(
    private readonly setup: Setup,
    private readonly canvas: Canvas,
    readonly mask: Int8Array,
  ) {
    this.values = new Float64Array(setup.stateNames.length);
    this.nextValues = this.values.slice();
    this.nextOutcome = { status: "playing", player: 0, winner: -1, mask: mask.slice().fill(1) };
  }

  /** The episode as an ordinary game, with its history and log. It is made by playing the actions again. */
  get game(): Game {
    if (!this.follower) {
      const game = new Game(this.level.simulator.game.scene, { seed: this.seed });
      const actions = new Actions(game, this.setup.actions, true);
      for (const action of this.actions) actions.play(action, this.ticks);
      this.follower = { game, actions };
    }
    return this.follower.game;
  }

  private get ticks(): number {
    return this.setup.options.ticks ?? 1;
  }

  /** Goes to a level's start, and plays `actions` from there. */
  start(level: LevelSimulator, seed: number, actions: readonly number[] = []): void {
    this.level = level;
    this.seed = seed;
    this.actions = [...actions];
    this.follower = undefined;
    this.replay();
  }

  /** Plays one step. An action that the game refuses changes nothing. */
  play(action: number): void {
    if (!this.playCached(action))
      for (;;) {
        if (this.generation !== this.level.generation) this.replay();
        if (this.attempt(() => this.simulate(action))) break;
      }
    this.actions.push(action);
    this.follower?.actions.play(action, this.ticks);
  }

  copy(): EpisodeCopy {
    if (this.generation !== this.level.generation) this.replay();
    const { level, generation, seed, checkpoint } = this;
    this.load();
    const present = { snapshot: level.simulator.store(), values: this.values.slice() };
    return { level, generation, seed, actions: [...this.actions], present, checkpoint };
  }

  restore({ level, generation, seed, actions, present, checkpoint }: EpisodeCopy): void {
    Object.assign(this, { level, generation, seed, actions: [...actions], checkpoint, follower: undefined });
    const load = (): void => {
      level.simulator.load(present.snapshot);
      this.nextValues.set(present.values);
      this.jump();
    };
    if (generation !== level.generation || !this.attempt(load)) this.replay();
  }

  /** Takes the position out of the cache, so that the cache can be cleared. */
  leaveCache(): void {
    if (this.position !== UNCACHED && this.generation === this.level.generation) {
      this.load();
      this.snapshot = this.level.simulator.store(this.snapshot);
    }
    this.position = UNCACHED;
  }

  /** Runs `work`. False if the game turned out to use something that the level's snapshots had left out. */
  private attempt(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (!this.level.isOutdated) throw error;
      this.level.upgrade();
      return false;
    }
  }

  /** Works out the position from the seed and the actions. */
  private replay(): void {
    const { level } = this;
    const playAll = (): void => {
      this.checkpoint = undefined;
      this.loadStart(this.nextValues);
      this.jump();
      for (const action of this.actions) if (!this.playCached(action)) this.simulate(action);
    };
    while (!this.attempt(playAll));
    this.generation = level.generation;
  }

  /** False if the cache does not know the step. */
  private playCached(action: number): boolean {
    const { cache } = this.setup;
    const step = cache.findStep(this.position, action);
    if (step === UNCACHED) return this.status !== "playing";
    if (step !== NO_CHANGE) {
      this.position = cache.applyStep(step, this.canvas.codes, this.values);
      cache.readOutcome(this.position, this);
    }
    return true;
  }

  private simulate(action: number): void {
    const { level, nextValues, position: from, setup } = this;
    const { simulator, observations, values } = level;
    let { checkpoint, values: before } = this;
    let hasRestarted = false;
    this.load();
    if (level.repeatsPositions) setup.cache.admit(simulator);
    let code = level.actions.codeNow(action);
    if (code === UNAVAILABLE) return;
    observations.beginStep();
    values.beginStep();
    for (let left = this.ticks; left > 0; left--, code = WAIT) {
      const result = simulator.step(code);
      if (result === "refused") break;
      if (result === "restarted") {
        before = this.restart(checkpoint, code);
        values.beginStep();
        hasRestarted = true;
      } else if (simulator.isAtCheckpoint) {
        checkpoint = { snapshot: simulator.store(), values: nextValues.slice() };
        values.read(before, checkpoint.values);
      }
      if (left > 1 && (simulator.status !== "playing" || simulator.tree.dialog)) break;
    }
    values.read(before, nextValues);
    this.arrive();
    if (hasRestarted) observations.drawAll(this.canvas);
    else observations.drawChanges(this.canvas);
    // The cache does not know an episode's checkpoint, so it holds no step that sets or uses one.
    if (from !== UNCACHED && this.position !== UNCACHED && !hasRestarted && checkpoint === this.checkpoint) {
      const change = { before, after: nextValues, counters: values.counters };
      setup.cache.addStep(from, action, this.position, change, observations.changes);
    }
    this.checkpoint = checkpoint;
    this.values.set(nextValues);
  }

  private load(): void {
    const { simulator } = this.level;
    if (this.position === UNCACHED) simulator.load(this.snapshot as Snapshot);
    else this.setup.cache.load(simulator, this.position);
  }

  private loadStart(values: Float64Array): void {
    this.level.loadStart(this.seed);
    this.level.values.readStart(values);
  }

  /** Loads where a restart that input `code` asked for leads. Returns the state values there. */
  private restart(checkpoint: Checkpoint | undefined, code: number): Float64Array {
    const { simulator } = this.level;
    const { world, tree, game, snapshots } = simulator;
    const { tick } = world;
    const values = checkpoint?.values ?? this.values.slice();
    if (checkpoint) simulator.load(checkpoint.snapshot);
    else this.loadStart(values);
    // A game ignores a restart that would only take back the tick that asked for it, so that tick counts.
    if (snapshots.keepsTick && world.tick === tick && tree.runner.probe(game.history.inputs.all[code]) === "same")
      world.tick++;
    tree.restartTick = 0;
    return values;
  }

  /** Takes the position that the simulator has just loaded, and `nextValues`. */
  private jump(): void {
    const { level } = this;
    if (level.repeatsPositions) this.setup.cache.admit(level.simulator);
    this.arrive();
    level.observations.drawAll(this.canvas);
    this.values.set(this.nextValues);
  }

  /** Stores the simulator's position as the episode's. If it throws, it has changed nothing. */
  private arrive(): void {
    const { level, setup } = this;
    level.assertUpToDate();
    if (level.repeatsPositions) {
      this.position = setup.cache.add(level.simulator, this.describe, this.ticks === 1);
      setup.cache.readOutcome(this.position, this);
    } else {
      const { status, player, winner, mask } = this.describe();
      this.position = UNCACHED;
      this.snapshot = level.simulator.store(this.snapshot);
      this.status = status;
      this.player = player;
      this.winner = winner;
      this.mask.set(mask);
    }
  }

  private readonly describe = (): Outcome => {
    const { level, nextOutcome: outcome } = this;
    const { players, options } = this.setup;
    const { game } = level.simulator;
    if (options.masks !== false) level.actions.writeMask(outcome.mask);
    level.assertUpToDate();
    outcome.status = game.status;
    outcome.player = Math.max(0, players.indexOf(game.player));
    outcome.winner = players.indexOf(game.winner ?? "");
    return outcome;
  };
}
