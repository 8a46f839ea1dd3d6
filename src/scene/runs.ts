import { seedState } from "../ecs/random.ts";
import type { Scene } from "./scene.ts";

/** The first state of a level's random numbers. Only random and endless games tell one level's from another's. */
export function firstRandomState({ data, origin }: Scene, seed: number): number {
  const state = seedState(seed);
  return data.seed === "random" || data.endless ? seedState(origin.level * 2 ** 32 + state) : state;
}
