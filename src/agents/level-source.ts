import { GridotError } from "../base/errors.ts";
import type { LevelData } from "../formats/level.ts";
import { Game } from "../game/game.ts";
import { Levels, readGame } from "../game/levels.ts";
import { isSave } from "../game/save.ts";
import type { Simulator } from "../game/simulator.ts";
import { type GenerateRequest, generateLevel, generatorOf } from "../generator/index.ts";
import { SeededRandom } from "../generator/seeded-random.ts";
import type { Host } from "../scene/host.ts";
import type { Scene } from "../scene/scene.ts";
import { LevelSimulator, type Setup, simulatorFor, startDependsOnSeed } from "./level.ts";
import type { EnvironmentOptions } from "./options.ts";

/** Where episodes' levels come from: a game's files, or its generator. A seed decides the level. */
export class LevelSource {
  /** Each level, from whose start the sizes of observations and the list of actions follow. */
  readonly samples: readonly Simulator[];
  private readonly text: string;
  private readonly levels: Levels;
  private readonly numbers: readonly number[];
  private readonly simulators = new Map<number, Simulator>();
  private readonly opened = new Map<number, LevelSimulator>();
  private readonly request: Omit<GenerateRequest, "seed"> | undefined;

  constructor(
    private readonly host: Host,
    private readonly game: string,
    private readonly options: EnvironmentOptions,
  ) {
    this.text = readGame(host, game);
    if (isSave(this.text)) throw new GridotError("this is a save; name its game", { file: game });
    this.levels = new Levels(host, game, this.text, options.set);
    this.numbers = options.levels ?? this.levels.all.map((_, index) => index + 1);
    if (options.generate) {
      const kind = generatorOf(this.levels.shared().data);
      if (!kind) throw new GridotError('this game has no "generator"', { file: game });
      this.request = { kind, ...options.generate };
    }
    this.samples = this.request
      ? [this.generated({ ...this.request, seed: 1 })]
      : this.numbers.map((number) => this.simulatorOf(number));
  }

  /**
   * The level of the episode with this seed. Episodes share it, unless its start depends on the seed or it runs in real
   * time. Real-time episodes drift so far apart that loading one over another costs more than a tick, so each game of
   * the batch keeps its `previous` level instead.
   */
  open(setup: Setup, seed: number, chosen?: number, previous?: LevelSimulator): LevelSimulator {
    if (this.request && chosen === undefined)
      return new LevelSimulator(this.generated({ ...this.request, seed }), setup);
    const number = chosen ?? this.numbers[new SeededRandom(seed).below(this.numbers.length)];
    const known = this.opened.get(number);
    if (known) return known;
    const simulator = this.simulatorOf(number);
    const { scene } = simulator.game;
    const dependsOnSeed = startDependsOnSeed(simulator.game);
    if (!dependsOnSeed && previous?.simulator.game.scene === scene) return previous;
    if (dependsOnSeed || scene.isRealTime) return new LevelSimulator(simulatorFor(new Game(scene, { seed })), setup);
    const level = new LevelSimulator(simulator, setup);
    this.opened.set(number, level);
    return level;
  }

  private simulatorOf(number: number): Simulator {
    const simulator = this.simulators.get(number) ?? simulatorFor(new Game(this.levels.scene(number)));
    this.simulators.set(number, simulator);
    return simulator;
  }

  private generated(request: GenerateRequest): Simulator {
    const sceneOf = ({ map, target, solution }: Partial<LevelData>): Scene => {
      const set = { ...this.options.set, map, target: target ?? null, solution: solution ?? null };
      return new Levels(this.host, this.game, this.text, set).scene();
    };
    return simulatorFor(new Game(sceneOf(generateLevel(request, sceneOf)), { seed: request.seed }));
  }
}
