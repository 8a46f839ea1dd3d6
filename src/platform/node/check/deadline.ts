import { runInNewContext } from "node:vm";
import type { Finding } from "../../../check/finding.ts";
import { isShipped } from "../../../scene/registry.ts";
import type { Scene } from "../../../scene/scene.ts";

/** The time for a level with scripts of its own, and how a large board adds to it. */
const LEVEL_SECONDS = 30;
const CELLS_A_SECOND = 1000;

/** Runs `action`, and gives undefined if it takes longer. Unlike a timer, this also ends an endless loop. */
export function withinSeconds<T>(seconds: number, action: () => T): T | undefined {
  try {
    return runInNewContext("action()", { action }, { timeout: Math.ceil(seconds * 1000) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}

/** The findings of `play`, or one more if the level's own scripts keep it past its time and `extraSeconds`. */
export function withinLevelTime(scene: Scene, extraSeconds: number, play: () => Finding[]): Finding[] {
  if ((scene.data.scripts ?? []).every(isShipped)) return play();
  const seconds = LEVEL_SECONDS + extraSeconds + Math.floor((scene.width * scene.height) / CELLS_A_SECOND);
  const message = `playing this level is past the limit of ${seconds} seconds; a script may be in an endless loop`;
  return withinSeconds(seconds, play) ?? [{ ...scene.locate(["map"]), message }];
}
