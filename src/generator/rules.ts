import { GridotError } from "../base/errors.ts";
import type { LevelData } from "../formats/level.ts";
import type { Game } from "../game/game.ts";
import { isObject, type JsonObject } from "../scene/json/document.ts";
import type { GenerateRequest } from "./request.ts";

const KINDS = ["stones", "sokoban", "maze"] as const;

/** The part of a request that a resolved scene decides, if it names a generator. */
export function rulesOf(scene: JsonObject): Pick<GenerateRequest, "kind" | "chain" | "blows"> | undefined {
  const read = (...path: string[]): unknown =>
    path.reduce((value: unknown, key) => (isObject(value) ? value[key] : undefined), scene);
  const kind = KINDS.find((name) => name === scene.generator);
  const health = read("legend", "%", "health", "max");
  const blows = typeof health === "number" ? Math.max(1, Math.ceil(health)) : 1;
  return kind && { kind, chain: read("settings", "chain") !== false, blows };
}

/** Opens a new level of the game `name`, once its solution has won under that game's real rules. */
export function openGenerated(name: string, { solution }: LevelData, open: () => Game): Game {
  try {
    const game = open();
    const trial = game.clone();
    trial.play(solution ?? "");
    if (solution && trial.status !== "won") throw new GridotError("a level's solution does not win under its rules");
    return game;
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    const message = `its "generator" does not suit this game: ${error.problems[0].message}; set "generator" to null`;
    throw new GridotError(message, { file: name });
  }
}
