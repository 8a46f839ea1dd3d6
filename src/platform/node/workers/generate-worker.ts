import { type Problem, problemsOf } from "../../../base/errors.ts";
import { storedMoves } from "../../../check/level/solution.ts";
import { Game } from "../../../game/game.ts";
import { Levels } from "../../../game/levels.ts";
import { type Climb, climb } from "../../../generator/search/climb.ts";
import { type Brief, type Plan, planFor } from "../../../generator/search/plan.ts";
import { nodeHost } from "../host.ts";
import { answerWith, now } from "./answer.ts";
import type { LevelJob } from "./solve-thread.ts";

/** A thread is asked about one level only: for its plan, or for the result of a climb. */
export type GenerateQuestion = LevelJob & ({ readonly brief: Brief } | { readonly plan: Plan; readonly climb: Climb });

export interface Failure {
  readonly problems: readonly Problem[];
}

let game: Game | undefined;

answerWith((question: GenerateQuestion) => {
  const { file, text, level } = question;
  try {
    now();
    game ??= new Game(new Levels(nodeHost, file, text).scene(level));
    if ("climb" in question) return climb(game, question.plan, question.climb);
    return planFor(game, { ...question.brief, solution: storedMoves(game.scene, "solution", () => {}) });
  } catch (error) {
    return { problems: problemsOf(error, file) } satisfies Failure;
  }
});
