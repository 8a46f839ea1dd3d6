import { GridotError } from "../base/errors.ts";
import { Game } from "../game/game.ts";
import { Levels, readGame } from "../game/levels.ts";
import { isSave } from "../game/save.ts";
import { Dice } from "../generator/dice.ts";
import { type GenerateRequest, generateLevel, openGenerated, rulesOf } from "../generator/index.ts";
import type { Host } from "../scene/host.ts";
import type { Scene } from "../scene/scene.ts";
import type { Episode } from "./episode.ts";
import type { EnvironmentOptions } from "./options.ts";

const MOST_SPARES = 1024;

/** Where episodes come from: a game's levels, or its generator. A seed decides the level and its random numbers. */
export class Episodes {
  /** Each level at its start, from which the sizes of observations and the list of actions follow. */
  readonly samples: readonly Game[];
  private readonly text: string;
  private readonly levels: Levels;
  private readonly numbers: readonly number[];
  private readonly scenes = new Map<number, Scene>();
  private readonly spares = new Map<Scene, Episode[]>();
  private spareCount = 0;
  private readonly request: Omit<GenerateRequest, "seed"> | undefined;

  constructor(
    private readonly host: Host,
    private readonly game: string,
    private readonly options: EnvironmentOptions,
    readonly adopt: (game: Game) => Episode,
  ) {
    this.text = readGame(host, game);
    if (isSave(this.text)) throw new GridotError("this is a save; name its game", { file: game });
    this.levels = new Levels(host, game, this.text, options.set);
    this.numbers = options.levels ?? this.levels.all.map((_, index) => index + 1);
    if (options.generate) {
      const rules = rulesOf(this.levels.shared().data);
      if (!rules) throw new GridotError('this game has no "generator"', { file: game });
      this.request = { ...rules, ...options.generate };
    }
    this.samples = this.request
      ? [this.generated({ ...this.request, seed: 1 })]
      : this.numbers.map((level) => new Game(this.sceneOf(level)));
  }

  /** A new episode. `ended` is one that nobody needs any more. */
  start(seed: number, level?: number, ended?: Episode): Episode {
    if (this.request && level === undefined) return this.adopt(this.generated({ ...this.request, seed }));
    if (ended) this.keep(ended);
    const scene = this.sceneOf(level ?? this.numbers[new Dice(seed).below(this.numbers.length)]);
    const spare = this.spares.get(scene)?.pop();
    if (spare) this.spareCount--;
    return spare?.beginAgain(seed) ? spare : this.adopt(new Game(scene, { seed }));
  }

  /** Building a level costs as much as hundreds of steps, so ended episodes are rewound and used again. */
  private keep(episode: Episode): void {
    if (this.spareCount >= MOST_SPARES) return;
    const { scene } = episode.game;
    this.spares.set(scene, [...(this.spares.get(scene) ?? []), episode]);
    this.spareCount++;
  }

  private sceneOf(level: number): Scene {
    const scene = this.scenes.get(level) ?? this.levels.scene(level);
    this.scenes.set(level, scene);
    return scene;
  }

  private generated(request: GenerateRequest): Game {
    const level = generateLevel(request);
    const { map, target = null, solution = null } = level;
    const set = { ...this.options.set, map, target, solution };
    const open = (): Game => new Game(new Levels(this.host, this.game, this.text, set).scene(), { seed: request.seed });
    return openGenerated(this.game, level, open);
  }
}
