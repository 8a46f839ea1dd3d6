import { GridotError } from "../base/errors.ts";
import { quote, suggest } from "../base/wording.ts";
import type { Status } from "../ecs/builtin.ts";
import type { Scene } from "../scene/scene.ts";
import type { EnvironmentOptions } from "./options.ts";

/** What a step is worth: the change of one value of the scene's `state`, and the game's end. */
export class Reward {
  /** The value's place among the state's names, or -1. */
  readonly index: number;
  private readonly sign: number;
  private readonly byStatus: Record<Status, number>;

  constructor(
    { data }: Scene,
    names: readonly string[],
    { reward, winReward = 1, lossReward = -1 }: EnvironmentOptions,
  ) {
    const named = reward ?? data.reward;
    if (named !== undefined && !names.includes(named))
      throw new GridotError(`the reward ${quote(named)} is no number in the scene's "state"; ${suggest(named, names)}`);
    const name = named ?? data.score ?? "score";
    this.index = names.indexOf(name);
    this.sign = name === data.score && data.best === "lowest" ? -1 : 1;
    this.byStatus = { playing: 0, won: winReward, lost: lossReward, draw: 0 };
  }

  of(change: number, outcome: Status): number {
    return this.sign * change + this.byStatus[outcome];
  }
}
