import { seedState } from "../ecs/random.ts";
import type { Scene } from "./scene.ts";

/** The seed state of a level. It depends on the level's number only in random and endless games. */
export function firstRandomState({ data, origin }: Scene, seed: number): number {
  const state = seedState(seed);
  return data.seed === "random" || data.endless ? seedState(origin.level * 2 ** 32 + state) : state;
}
