import { GridotError } from "../base/errors.ts";
import { seededRandom } from "../ecs/random.ts";
import type { Game } from "../game/game.ts";
import type { Host } from "../scene/host.ts";
import { listActions } from "./actions.ts";
import { type Layout, layOut } from "./arrays.ts";
import { Episode } from "./episode.ts";
import { Episodes } from "./episodes.ts";
import type { Canvas } from "./observer.ts";
import { checkOptions, checkReset, type EnvironmentOptions, type ResetOptions } from "./options.ts";
import { Reward } from "./reward.ts";
import { Vocabulary } from "./vocabulary.ts";

/** Where all games stand. Each array has the games one after another, and is filled again by the next call. */
export interface Batch {
  /** For each game, `layers.length` × `height` × `width` numbers of `kinds`. */
  readonly board: Uint8Array | Uint16Array;
  /** For each game, the values of `stateNames`. */
  readonly state: Float32Array;
  /** For each game, 1 for each of `actions` that is legal. */
  readonly masks: Int8Array;
  readonly rewards: Float32Array;
  /** 1 where the game is won or lost. */
  readonly terminated: Uint8Array;
  /** 1 where `maxSteps` has been reached. */
  readonly truncated: Uint8Array;
  readonly won: Uint8Array;
  readonly level: Int32Array;
  readonly seed: Int32Array;
}

/** A copy of one game in mid-episode, which can be put back any number of times. */
export interface EpisodeState {
  readonly game: Game;
  readonly steps: number;
}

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
  readonly width: number;
  readonly height: number;
  /** @internal All arrays of the batch, and where each lies. */
  readonly packed: { readonly bytes: Uint8Array; readonly layouts: Record<string, Layout> };
  private readonly batch: Batch;
  private readonly source: Episodes;
  private readonly reward: Reward;
  private readonly canvases: Canvas[];
  private episodes: Episode[] = [];
  private levels: (number | undefined)[] = [];

  /** @internal */
  constructor(
    host: Host,
    game: string,
    private readonly options: EnvironmentOptions,
  ) {
    checkOptions(options);
    const { count = 1, size = [0, 0] } = options;
    this.count = count;
    this.source = new Episodes(host, game, options, (started) => new Episode(started, this, vocabulary));
    const { samples } = this.source;
    const vocabulary = new Vocabulary(samples.map(({ scene }) => scene));
    this.width = samples.reduce((most, { board }) => Math.max(most, board.width), size[0]);
    this.height = samples.reduce((most, { board }) => Math.max(most, board.height), size[1]);
    this.kinds = vocabulary.kinds;
    this.layers = vocabulary.layers;
    this.actions = listActions(samples, this, options.actions);
    const values = samples.flatMap(({ state }) => Object.entries(state));
    this.stateNames = [
      ...new Set(values.flatMap(([name, value]) => (/number|boolean/.test(typeof value) ? name : []))),
    ];
    this.reward = new Reward(samples[0].scene, this.stateNames, options);
    const { width, height, layers } = this;
    const { views, ...packed } = layOut({
      board: [this.kinds.length <= 256 ? "uint8" : "uint16", count, layers.length, height, width],
      state: ["float32", count, this.stateNames.length],
      masks: ["int8", count, this.actions.length],
      rewards: ["float32", count],
      terminated: ["bool", count],
      truncated: ["bool", count],
      won: ["bool", count],
      level: ["int32", count],
      seed: ["int32", count],
    });
    this.packed = packed;
    this.batch = views;
    const volume = layers.length * height * width;
    this.canvases = Array.from({ length: count }, (_, index) => ({
      codes: views.board.subarray(index * volume, (index + 1) * volume),
      width,
      height,
    }));
    views.masks.fill(1);
  }

  /** Starts every game anew: each from its own seed, or from one seed plus its index. */
  reset(seed: number | readonly number[] = 1, options: ResetOptions = {}): Batch {
    const { count } = this;
    checkReset(options, count);
    const seeds = typeof seed === "number" ? Array.from({ length: count }, (_, index) => seed + index) : seed;
    if (seeds.length !== count || !seeds.every((each) => Number.isInteger(each) && each >= 0 && each < SEEDS))
      throw new GridotError(`give one seed, or one for each of the ${count} games, from 0 to ${SEEDS - 1}`);
    const { level } = options;
    this.levels = seeds.map((_, index) => (typeof level === "object" ? level[index] : level));
    this.episodes = [];
    this.episodes = seeds.map((each, index) => this.begin(index, this.source.start(each, this.levels[index])));
    return this.batch;
  }

  /** Plays one action in each game. An action that a game refuses changes nothing. */
  step(actions: ArrayLike<number>): Batch {
    const { count, batch, options } = this;
    this.episodeAt(0);
    if (actions.length !== count)
      throw new GridotError(`give one action for each of the ${count} games, not ${actions.length}`);
    for (let index = 0; index < count; index++)
      if (this.actions[actions[index]] === undefined)
        throw new GridotError(`there is no action ${actions[index]}; this game has 0 to ${this.actions.length - 1}`);
    for (let index = 0; index < count; index++) {
      if (options.autoReset !== false && batch.terminated[index] + batch.truncated[index] > 0) this.startNext(index);
      else this.stepOne(index, actions[index]);
    }
    return batch;
  }

  /** The game at `index`, to read, draw or save. It is the environment's own, so play only a clone of it. */
  game(index = 0): Game {
    return this.episodeAt(index).game;
  }

  copyState(index = 0): EpisodeState {
    const { game, steps } = this.episodeAt(index);
    return { game: game.clone(), steps };
  }

  restoreState(index: number, { game, steps }: EpisodeState): Batch {
    this.episodeAt(index);
    const episode = this.source.adopt(game.clone());
    episode.steps = steps;
    this.episodes[index] = this.begin(index, episode);
    return this.batch;
  }

  private episodeAt(index: number): Episode {
    const episode = this.episodes[index];
    if (episode) return episode;
    throw new GridotError(
      this.episodes.length === 0 ? "call reset first" : `there is no game ${index}; they are 0 to ${this.count - 1}`,
    );
  }

  private stepOne(index: number, action: number): void {
    const { reward, options } = this;
    const episode = this.episodes[index];
    const before = episode.valueAt(reward.index);
    const { player } = episode.game;
    if (episode.play(action, options.ticks ?? 1, this.canvases[index])) {
      this.batch.rewards[index] = reward.of(episode.valueAt(reward.index) - before, episode.game, player);
      this.report(index, episode);
    } else {
      this.batch.rewards[index] = 0;
      this.noteLength(index, episode);
    }
  }

  private startNext(index: number): void {
    const ended = this.episodes[index];
    const seed = Math.floor(seededRandom(~ended.game.start.seed)() * SEEDS);
    this.episodes[index] = this.begin(index, this.source.start(seed, this.levels[index], ended));
  }

  private begin(index: number, episode: Episode): Episode {
    const { rewards, level, seed } = this.batch;
    episode.draw(this.canvases[index]);
    rewards[index] = 0;
    level[index] = episode.game.scene.level;
    seed[index] = episode.game.start.seed;
    this.report(index, episode);
    return episode;
  }

  private report(index: number, episode: Episode): void {
    const { batch, options, stateNames } = this;
    const { status } = episode.game;
    for (let name = 0; name < stateNames.length; name++)
      batch.state[index * stateNames.length + name] = episode.valueAt(name);
    if (options.masks !== false) episode.actions.mask(batch.masks, index * this.actions.length);
    batch.terminated[index] = status === "playing" ? 0 : 1;
    batch.won[index] = status === "won" ? 1 : 0;
    this.noteLength(index, episode);
  }

  private noteLength(index: number, { steps }: Episode): void {
    const { truncated, terminated } = this.batch;
    truncated[index] = terminated[index] === 0 && steps >= (this.options.maxSteps ?? Infinity) ? 1 : 0;
  }
}
