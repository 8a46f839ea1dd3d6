// A level's difficulty, for its card.

import { type Analysis, analyzeLevel } from "../../../../analysis/analyze.ts";
import { storedMoves } from "../../../../check/level/solution.ts";
import { Game } from "../../../../game/game.ts";
import { digest } from "../../../../game/identity.ts";
import type { Scene } from "../../../../scene/scene.ts";
import { attempt } from "../../project/page-host.ts";
import { type LevelRequest, SEARCH_BYTES, sceneOf } from "../jobs/level-request.ts";

export interface Rating {
  /** A game in real time or with players is "unrated". */
  readonly kind: "exact" | "estimate" | "unknown" | "unsolvable" | "broken" | "unrated";
  readonly difficulty?: number;
  /** A digest of all that the rating depends on. */
  readonly fingerprint?: string;
}

/** Enough to settle most levels, and to estimate the others. */
export const QUICK_SECONDS = 3;

export const isPuzzle = ({ isRealTime, players }: Scene): boolean => !isRealTime && players.length === 0;

/** A script may read the level's number. */
const fingerprintOf = ({ data, registry: { modules }, origin }: Scene): string =>
  digest([{ ...data, title: undefined, intent: undefined }, modules.code, modules.code && origin.level]);

/** Which rules the level needs is not shown, and can take most of the time, so it is left out. */
export const analyzeFor = (scene: Scene, seconds: number, now: () => number, known: readonly string[]): Analysis =>
  analyzeLevel(new Game(scene), { seconds, now, memoryBytes: SEARCH_BYTES }, known, []);

export function ratingOf(scene: Scene, { status, difficulty, difficultyIsEstimate }: Analysis): Rating {
  const fingerprint = fingerprintOf(scene);
  if (difficulty === null) return { kind: status === "unsolvable" ? status : "unknown", fingerprint };
  return { kind: difficultyIsEstimate ? "estimate" : "exact", difficulty, fingerprint };
}

/** An earlier rating is kept if nothing that it depends on has changed, as after a save or a move in the list. */
export function* rate(request: LevelRequest & { earlier?: Rating }, now: () => number): Generator<Rating> {
  const { value } = attempt((): Rating => {
    const scene = sceneOf(request);
    if (!isPuzzle(scene)) return { kind: "unrated" };
    if (request.earlier?.fingerprint === fingerprintOf(scene)) return request.earlier;
    return ratingOf(
      scene,
      analyzeFor(
        scene,
        QUICK_SECONDS,
        now,
        storedMoves(scene, "solution", () => {}),
      ),
    );
  });
  yield value ?? { kind: "broken" };
}
