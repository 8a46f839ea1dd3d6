import { formatProblem, type Problem } from "../../../base/errors.ts";
import { LIMITS } from "../../../base/limits.ts";
import type { GameSource } from "../../../play/source.ts";
import type { Scene } from "../../../scene/scene.ts";
import { attempt } from "./page-host.ts";

/** A game of one level. */
export function sourceOfScene(scene: Scene): GameSource {
  const { data, origin } = scene;
  return {
    name: origin.game,
    title: data.title ?? "",
    data,
    levels: [{ data, messages: [] }],
    closingMessages: [],
    scene: () => scene,
  };
}

/** Loads every level, so that a mistake shows at once, and not when its level is reached. */
export function mistakesIn(source: GameSource): Problem[] {
  const all = source.levels.flatMap((_, index) => attempt(() => source.scene(index + 1)).problems);
  return [...new Map(all.map((problem) => [formatProblem(problem), problem])).values()].slice(0, LIMITS.problems);
}
