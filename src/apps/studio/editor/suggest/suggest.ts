// Variations of the open level, from the generator.

import type { Point } from "../../../../base/direction.ts";
import { storedMoves } from "../../../../check/level/solution.ts";
import { Game } from "../../../../game/game.ts";
import type { Layout } from "../../../../generator/layout.ts";
import type { Grade } from "../../../../generator/search/evaluator.ts";
import { layoutsOf, planFor } from "../../../../generator/search/plan.ts";
import { searchLevels } from "../../../../generator/search/population.ts";
import { attempt, problemsOf } from "../../project/page-host.ts";
import { type LevelRequest, levelsOf, sceneOf } from "../jobs/level-request.ts";
import type { Editor } from "../model/editor.ts";
import { solutionFrom } from "../model/solution.ts";

/** Each aim's range, as shares of the level's own difficulty. Harder is the generator's default. */
const AIMS = { Easier: { least: 0.3, most: 0.8 }, Similar: { least: 0.85, most: 1.15 }, Harder: undefined };
const COUNT = 4;

export type Aim = keyof typeof AIMS;
export const AIM_NAMES = Object.keys(AIMS) as Aim[];

export interface SuggestRequest extends LevelRequest {
  readonly aim: Aim;
  readonly keep: readonly Point[];
  readonly seed: number;
}

export interface Variation extends Grade {
  readonly layout: Layout;
}

export interface Suggestions {
  /** The best so far, best first. */
  readonly variations: readonly Variation[];
  /** From 0 to 1. */
  readonly progress: number;
  /** The level's own grade, if it can be won. */
  readonly own?: Grade;
  /** Why this level cannot be varied. */
  readonly refusal?: string;
}

/** The variations meet the level's intent. */
export function* suggest({ aim, keep, seed, ...request }: SuggestRequest): Generator<Suggestions> {
  try {
    const levels = levelsOf(request);
    const game = new Game(sceneOf(request, levels));
    const solution = storedMoves(game.scene, "solution", () => {});
    const plan = planFor(game, { ...game.scene.data.intent, keep, solution, others: layoutsOf(levels) });
    const [own, shares] = [plan.grade, AIMS[aim]];
    const difficulty =
      own && shares ? { least: shares.least * own.difficulty, most: shares.most * own.difficulty } : plan.difficulty;
    for (const { progress, levels: variations } of searchLevels(game, { ...plan, difficulty }, { seed, count: COUNT }))
      yield { variations, progress, own };
  } catch (error) {
    yield { variations: [], progress: 1, refusal: problemsOf(error)[0].message };
  }
}

/** Replaces the open level's rows, and its stored solution if it has one, as one step. */
export function adopt(editor: Editor, { layout, actions }: Variation): void {
  editor.draw((drawing) => {
    const next = { ...drawing, ...layout, solution: undefined };
    const scene = drawing.solution !== undefined && attempt(() => editor.level?.rules.scene(next)).value;
    const solution = scene ? solutionFrom(new Game(scene), actions) : undefined;
    return editor.canHold(solution) ? { ...next, solution } : next;
  });
}
