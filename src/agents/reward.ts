import { GridotError } from "../base/errors.ts";
import { quote, suggest } from "../base/wording.ts";
import type { Game } from "../game/game.ts";
import type { Scene } from "../scene/scene.ts";
import type { EnvironmentOptions } from "./options.ts";

/** What a step is worth: the change of one value of the scene's `state`, and the game's end. */
export class Reward {
  /** The value's place among the state's names, or -1. */
  readonly index: number;
  private readonly sign: number;
  private readonly byStatus: Record<Game["status"], number>;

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

  /** In a game with players the agent plays every side, and the reward is that of `player`, who has just acted. */
  of(change: number, { status, winner }: Game, player: string): number {
    return this.sign * change + this.byStatus[winner !== null && winner !== player ? "lost" : status];
  }
}
