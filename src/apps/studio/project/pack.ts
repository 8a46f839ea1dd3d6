import { formatProblem, GridotError, type Problem } from "../../../base/errors.ts";
import { LIMITS } from "../../../base/limits.ts";
import type { Levels } from "../../../game/levels.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { GameSource } from "../../player/packed-game.ts";
import { problemsOf } from "./page-host.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Pack {
  readonly source: GameSource;
  /** Of the levels that do not load. The others can still be played. */
  readonly problems: readonly Problem[];
}

function commonParts({ scripts, session }: Snapshot): Pick<GameSource, "name" | "scripts"> {
  return { name: session.game.replace(/.*[/\\]/s, ""), scripts: "code" in scripts ? scripts.code : "" };
}

export function packScene(snapshot: Snapshot, scene: Scene): GameSource {
  const { title = "" } = scene.data;
  return {
    ...commonParts(snapshot),
    title,
    levels: [{ title, messages: [] }],
    closingMessages: [],
    scene: () => scene,
  };
}

/** Loads every level, so that a mistake shows at once, and not when its level is reached. */
export function packLevels(snapshot: Snapshot, levels: Levels): Pack {
  const problems = new Map<string, Problem>();
  const scenes = levels.all.map((_, index) => {
    try {
      return levels.scene(index + 1);
    } catch (error) {
      for (const problem of problemsOf(error)) problems.set(formatProblem(problem), problem);
      return new GridotError(problemsOf(error));
    }
  });
  const titles = scenes.map((scene) => (scene instanceof GridotError ? "" : (scene.data.title ?? "")));
  const common = commonParts(snapshot);
  const source: GameSource = {
    ...common,
    title: titleOf(levels) ?? common.name,
    levels: levels.all.map(({ messages }, index) => ({ title: titles[index], messages })),
    closingMessages: levels.closingMessages,
    scene(level) {
      const scene = scenes[level - 1] ?? levels.scene(level);
      if (scene instanceof GridotError) throw scene;
      return scene;
    },
  };
  return { source, problems: [...problems.values()].slice(0, LIMITS.problems) };
}

function titleOf(levels: Levels): string | undefined {
  try {
    return levels.title;
  } catch {
    return undefined;
  }
}
