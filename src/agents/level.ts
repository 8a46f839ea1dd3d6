import { ROOT } from "../ecs/builtin.ts";
import type { Game } from "../game/game.ts";
import { OutdatedSnapshots, Simulator, START } from "../game/simulator.ts";
import { firstRandomState } from "../scene/runs.ts";
import { Actions } from "./actions.ts";
import { ObservationWriter } from "./observation-writer.ts";
import type { EnvironmentOptions } from "./options.ts";
import { StateValues } from "./state-values.ts";
import type { StepCache } from "./step-cache.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** What all levels and episodes of a batch share. */
export interface Setup {
  readonly actions: readonly string[];
  readonly stateNames: readonly string[];
  readonly players: readonly string[];
  readonly vocabulary: Vocabulary;
  readonly options: EnvironmentOptions;
  readonly cache: StepCache;
}

/** Whether a game, which is at its start, drew random numbers to get there. */
export const startDependsOnSeed = ({ scene, start, tree }: Game): boolean =>
  tree.world.globals.fields.random.data[ROOT] !== firstRandomState(scene, start.seed);

/** `_legalActions` runs between steps, where an episode cannot start again, so in such a scene snapshots leave nothing out. */
const needsExact = ({ scene }: Game): boolean => scene.actionList !== undefined;

export const simulatorFor = (game: Game): Simulator => new Simulator(game, { exact: needsExact(game) });

/** One level's simulator, in which episodes of that level take their steps. */
export class LevelSimulator {
  readonly actions: Actions;
  readonly observations: ObservationWriter;
  values: StateValues;
  /** Goes up whenever the snapshots so far become unusable. */
  generation = 0;
  private readonly isSeeded: boolean;
  /** Until a tick draws a random number, positions leave out the seed, so that episodes can share them. */
  private keepsSeed = false;
  private hasDrawnRandom = false;

  constructor(
    readonly simulator: Simulator,
    private readonly setup: Setup,
  ) {
    const { game, world } = simulator;
    this.actions = new Actions(game, setup.actions, setup.options.actions !== undefined);
    this.observations = new ObservationWriter(game, setup.vocabulary);
    this.values = new StateValues(game, setup.stateNames, needsExact(game));
    this.isSeeded = startDependsOnSeed(game);
    world.globals.fields.random.listen(() => {
      this.hasDrawnRandom = true;
    });
  }

  /** Whether episodes are likely to meet a position again. They are not once it holds the tick or random numbers. */
  get repeatsPositions(): boolean {
    return !this.hasDrawnRandom && !this.simulator.snapshots.keepsTick;
  }

  /** Whether the game has used something that snapshots leave out. */
  get isOutdated(): boolean {
    const needsSeed = this.hasDrawnRandom && !this.keepsSeed && !this.isSeeded;
    return needsSeed || this.values.isOutdated || this.simulator.snapshots.isOutdated;
  }

  assertUpToDate(): void {
    if (this.isOutdated) throw new OutdatedSnapshots();
  }

  /** Makes snapshots keep all that the game has used so far. */
  upgrade(): void {
    const { simulator, setup } = this;
    this.keepsSeed = this.hasDrawnRandom && !this.isSeeded;
    simulator.reset();
    this.values = new StateValues(simulator.game, setup.stateNames, needsExact(simulator.game));
    setup.cache.forget(simulator);
    this.generation++;
  }

  loadStart(seed: number): void {
    const { simulator } = this;
    simulator.load(START);
    if (this.keepsSeed) simulator.world.globals.fields.random.write(ROOT, firstRandomState(simulator.game.scene, seed));
  }
}
