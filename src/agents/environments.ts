import { GridotError } from "../base/errors.ts";
import { seedState } from "../ecs/random.ts";
import type { Game } from "../game/game.ts";
import { START } from "../game/simulator.ts";
import type { Host } from "../scene/host.ts";
import { listActions } from "./actions.ts";
import { type Layout, layOut } from "./arrays.ts";
import { Episode, type EpisodeCopy } from "./episode.ts";
import type { Setup } from "./level.ts";
import { LevelSource } from "./level-source.ts";
import { checkOptions, checkReset, type EnvironmentOptions, type ResetOptions } from "./options.ts";
import { Reward } from "./reward.ts";
import { StepCache } from "./step-cache.ts";
import { Vocabulary } from "./vocabulary.ts";

/** The present state of all games. Each array has the games one after another, and the next call updates it. */
export interface Batch {
  /** For each game, `layers.length` × `height` × `width` numbers of `kinds`. */
  readonly board: Uint8Array | Uint16Array;
  /** For each game, the values of `stateNames`. */
  readonly state: Float32Array;
  /** For each game, 1 for each of `actions` that is legal. */
  readonly masks: Int8Array;
  readonly rewards: Float32Array;
  /** 1 where the game has ended. */
  readonly terminated: Uint8Array;
  /** 1 where `maxSteps` has been reached. */
  readonly truncated: Uint8Array;
  /** 1 where the game is won; with players, by the one who acted last. */
  readonly won: Uint8Array;
  /** Whose turn it is, as an index into `players`. */
  readonly player: Int32Array;
  readonly level: Int32Array;
  readonly seed: Int32Array;
}

/** One game in mid-episode, which can be put back any number of times. It is plain data, so it can be stored as JSON. */
export interface EpisodeState {
  readonly seed: number;
  /** The level that `reset` named, if it did. */
  readonly level?: number;
  readonly actions: readonly number[];
  readonly won: boolean;
}

/** @internal A game's later seeds follow from the last one that it was given, and the number drawn since. */
export type SeedSequence = [given: number, drawn: number];

const SEEDS = 2 ** 31;

/** Many episodes of one game, stepped together, for an agent that learns. */
export class Environments {
  readonly count: number;
  /** The input line of each action. */
  readonly actions: readonly string[];
  /** What each number in `board` stands for. */
  readonly kinds: readonly string[];
  readonly layers: readonly string[];
  readonly stateNames: readonly string[];
  /** The scene's players; none in a game for one. */
  readonly players: readonly string[];
  readonly width: number;
  readonly height: number;
  /** @internal All arrays of the batch, and where each lies. */
  readonly packed: { readonly bytes: Uint8Array; readonly layouts: Record<string, Layout> };
  /** @internal By game. */
  seedSequences: SeedSequence[];
  private readonly batch: Batch;
  private readonly source: LevelSource;
  private readonly setup: Setup;
  private readonly reward: Reward;
  private readonly episodes: (Episode | undefined)[];
  private readonly chosenLevels: (number | undefined)[] = [];
  /** The snapshots behind the states that `copyState` gave. Any other state is restored by playing its actions. */
  private readonly copies = new WeakMap<EpisodeState, EpisodeCopy>();

  /** @internal */
  constructor(
    host: Host,
    game: string,
    private readonly options: EnvironmentOptions,
  ) {
    checkOptions(options);
    const { count = 1, size = [0, 0] } = options;
    this.count = count;
    this.source = new LevelSource(host, game, options);
    const samples = this.levelStarts();
    const vocabulary = new Vocabulary(samples.map(({ scene }) => scene));
    this.width = samples.reduce((most, { board }) => Math.max(most, board.width), size[0]);
    this.height = samples.reduce((most, { board }) => Math.max(most, board.height), size[1]);
    this.kinds = vocabulary.kinds;
    this.layers = vocabulary.layers;
    this.actions = listActions(samples, this, options.actions);
    this.players = [...new Set(samples.flatMap(({ scene }) => scene.players))];
    const values = samples.flatMap(({ state }) => Object.entries(state));
    this.stateNames = [
      ...new Set(values.flatMap(([name, value]) => (/number|boolean/.test(typeof value) ? name : []))),
    ];
    const { actions, stateNames, players } = this;
    this.setup = { actions, stateNames, players, vocabulary, options, cache: new StepCache() };
    this.reward = new Reward(samples[0].scene, stateNames, options);
    const { views, ...packed } = layOut({
      board: [this.kinds.length <= 256 ? "uint8" : "uint16", count, this.layers.length, this.height, this.width],
      state: ["float32", count, stateNames.length],
      masks: ["int8", count, actions.length],
      rewards: ["float32", count],
      terminated: ["bool", count],
      truncated: ["bool", count],
      won: ["bool", count],
      player: ["int32", count],
      level: ["int32", count],
      seed: ["int32", count],
    });
    this.packed = packed;
    this.batch = views;
    this.episodes = Array.from({ length: count }, () => undefined);
    this.seedSequences = this.episodes.map((_, index) => [index + 1, 0]);
  }

  /**
   * Starts new episodes: each from its own seed, or from one seed plus its index. For `null`, a game takes the seed that
   * an automatic reset would.
   */
  reset(seed: number | readonly (number | null)[] = 1, options: ResetOptions = {}): Batch {
    const { count } = this;
    checkReset(options, count);
    const seeds = typeof seed === "number" ? Array.from({ length: count }, (_, index) => seed + index) : seed;
    const isSeed = (each: number | null): boolean =>
      each === null || (Number.isInteger(each) && each >= 0 && each < SEEDS);
    if (seeds.length !== count || !seeds.every(isSeed))
      throw new GridotError(`give one seed, or one for each of the ${count} games, from 0 to ${SEEDS - 1}`);
    const { level, resetMask } = options;
    for (const [index, given] of seeds.entries()) {
      if (resetMask?.[index] === false) continue;
      if (given !== null) this.seedSequences[index] = [given, 0];
      this.start(index, given ?? this.nextSeed(index), typeof level === "object" ? level[index] : level);
    }
    return this.batch;
  }

  /** Plays one action in each game. An action that a game refuses changes nothing. */
  step(actions: ArrayLike<number>): Batch {
    const { count, batch, options } = this;
    if (actions.length !== count)
      throw new GridotError(`give one action for each of the ${count} games, not ${actions.length}`);
    for (let index = 0; index < count; index++) {
      this.episodeAt(index);
      if (this.actions[actions[index]] === undefined)
        throw new GridotError(`there is no action ${actions[index]}; this game has 0 to ${this.actions.length - 1}`);
    }
    this.limitCache();
    for (let index = 0; index < count; index++) {
      const hasEnded = batch.terminated[index] + batch.truncated[index] > 0;
      if (hasEnded && options.autoReset !== false) this.start(index, this.nextSeed(index));
      else this.stepOne(index, actions[index]);
    }
    return batch;
  }

  /** The game at `index`, to read, draw or save. It follows the episode, so play only a clone of it. */
  game(index = 0): Game {
    return this.episodeAt(index).game;
  }

  copyState(index = 0): EpisodeState {
    const copy = this.episodeAt(index).copy();
    const { seed, actions } = copy;
    const state = { seed, level: this.chosenLevels[index], actions, won: this.batch.won[index] === 1 };
    this.copies.set(state, copy);
    return state;
  }

  restoreState(index: number, state: EpisodeState): Batch {
    this.assertIndex(index);
    const copy = this.copies.get(state);
    const episode = this.episodes[index];
    if (copy && episode) {
      episode.restore(copy);
      this.chosenLevels[index] = state.level;
      this.reportStart(index, episode);
    } else {
      if (!state.actions.every((action) => this.actions[action] !== undefined))
        throw new GridotError("this state was copied from another game");
      this.start(index, state.seed, state.level, state.actions);
    }
    this.batch.won[index] = state.won ? 1 : 0;
    return this.batch;
  }

  /** @internal Each level at its start, to read before the next step. */
  levelStarts(): Game[] {
    return this.source.samples.map((simulator) => {
      simulator.load(START);
      return simulator.game;
    });
  }

  /** @internal */
  hasStarted(index: number): boolean {
    return this.episodes[index] !== undefined;
  }

  private assertIndex(index: number): void {
    if (!(index in this.episodes)) throw new GridotError(`there is no game ${index}; they are 0 to ${this.count - 1}`);
  }

  private episodeAt(index: number): Episode {
    const episode = this.episodes[index];
    if (episode) return episode;
    this.assertIndex(index);
    throw new GridotError("call reset first");
  }

  private nextSeed(index: number): number {
    const sequence = this.seedSequences[index];
    return seedState(++sequence[1] * 2 ** 32 + sequence[0]) % SEEDS;
  }

  private limitCache(): void {
    const { cache } = this.setup;
    if (!cache.isFull) return;
    for (const episode of this.episodes) episode?.leaveCache();
    cache.clear();
  }

  private start(index: number, seed: number, chosenLevel?: number, actions?: readonly number[]): void {
    const level = this.source.open(this.setup, seed, chosenLevel, this.episodes[index]?.level);
    const episode = this.episodes[index] ?? this.makeEpisode(index);
    // If the start fails, the game has no episode until the next reset.
    this.episodes[index] = undefined;
    episode.start(level, seed, actions);
    this.episodes[index] = episode;
    this.chosenLevels[index] = chosenLevel;
    this.reportStart(index, episode);
  }

  private makeEpisode(index: number): Episode {
    const { width, height, batch, count } = this;
    const partOf = <Part extends Batch["board" | "masks"]>(all: Part): Part =>
      all.subarray(index * (all.length / count), (index + 1) * (all.length / count)) as Part;
    return new Episode(this.setup, { codes: partOf(batch.board), width, height }, partOf(batch.masks));
  }

  private stepOne(index: number, action: number): void {
    const { reward, batch } = this;
    const episode = this.episodes[index] as Episode;
    const { player, status, values } = episode;
    const before = reward.index < 0 ? 0 : values[reward.index];
    episode.play(action);
    if (status === "playing") {
      // With players, the agent plays every side, and the reward is that of the one who has just acted.
      const outcome = episode.winner >= 0 && episode.winner !== player ? "lost" : episode.status;
      batch.rewards[index] = reward.of(reward.index < 0 ? 0 : values[reward.index] - before, outcome);
      batch.won[index] = outcome === "won" ? 1 : 0;
    } else batch.rewards[index] = 0;
    this.report(index, episode);
  }

  private reportStart(index: number, episode: Episode): void {
    const { batch } = this;
    batch.rewards[index] = 0;
    batch.won[index] = episode.status === "won" ? 1 : 0;
    batch.level[index] = episode.level.simulator.game.scene.level;
    batch.seed[index] = episode.seed;
    this.report(index, episode);
  }

  private report(index: number, { values, status, player, actions }: Episode): void {
    const { batch } = this;
    const isPlaying = status === "playing";
    for (let name = 0; name < values.length; name++) batch.state[index * values.length + name] = values[name];
    batch.player[index] = player;
    batch.terminated[index] = isPlaying ? 0 : 1;
    batch.truncated[index] = isPlaying && actions.length >= (this.options.maxSteps ?? Infinity) ? 1 : 0;
  }
}
