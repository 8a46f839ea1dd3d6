// What a scene's keys say about a run: the levels that a player plays in one go.

import type { Scene } from "../scene/scene.ts";
import type { SceneData } from "../scene/schema.ts";
import type { GameSource } from "./source.ts";

const SEEDS = 1_000_000;

export const randomSeed = (): number => Math.floor(Math.random() * SEEDS);

export const hasRandomRules = ({ rules }: SceneData): boolean => /\brandom(dir)?\b/i.test(JSON.stringify(rules ?? ""));

/** A puzzle is the same each time, but an action game, a game of chance or one between players is not. */
export const seedFor = ({ isRealTime, data, players }: Scene, source?: GameSource): number | undefined =>
  source?.seed ??
  (isRealTime || players.length > 0 || data.seed === "random" || hasRandomRules(data) ? randomSeed() : undefined);

/** Whether each level builds on the one before. */
export const isRun = ({ carry = [], endless = false }: SceneData): boolean => carry.length > 0 || endless;

/** A loss ends such a run, and the next begins at the first level. */
export const hasOneLife = (data: SceneData): boolean => data.restart === false && isRun(data);

/** Whether the score adds up over the levels, by itself or with its node. */
export function carriesScore({ score = "", state = {}, carry = [] }: SceneData): boolean {
  return carry.some((path) => ["", ":", "/"].some((mark) => `${state[score]}\n`.startsWith(path + (mark || "\n"))));
}

/** Whether what a level carries on belongs to that run alone, and is not kept for the next time. */
export const startsAfresh = (data: SceneData): boolean => carriesScore(data) || hasOneLife(data);

/** Whether a win leads to the next level without a menu between. */
export const goesStraightOn = (data: SceneData, source?: GameSource): boolean =>
  isRun(data) || (source?.levels.some(({ messages }) => messages.length > 0) ?? false);
