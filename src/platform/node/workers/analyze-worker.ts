import { type Analysis, analyzeLevel } from "../../../analysis/analyze.ts";
import { Budget } from "../../../analysis/budget.ts";
import { type Playtest, reviewPlaytest } from "../../../analysis/playtests.ts";
import { type Problem, problemsOf } from "../../../base/errors.ts";
import { storedMoves } from "../../../check/level/solution.ts";
import { Game } from "../../../game/game.ts";
import { levelKey } from "../../../game/identity.ts";
import { Levels } from "../../../game/levels.ts";
import type { LoadOptions } from "../../../game/load-options.ts";
import { openGame } from "../../../game/open.ts";
import { isSave } from "../../../game/save.ts";
import { writeSolution } from "../../../solver/notation.ts";
import { nodeHost } from "../host.ts";
import { type LevelPictures, picturesOf } from "../images/level-pictures.ts";
import { answerWith, now } from "./answer.ts";
import type { LevelJob } from "./solve-thread.ts";

export interface AnalyzeQuestion extends LevelJob {
  readonly load: Omit<LoadOptions, "level">;
  readonly seconds: number;
  readonly memoryBytes: number;
  readonly draws: boolean;
}

interface Described {
  readonly title: string;
  readonly pictures?: LevelPictures;
}

export interface LevelAnswer extends Described {
  readonly analysis: Analysis;
  readonly solution: { moves?: string; inputs?: string[] };
}

export interface SaveAnswer extends Described {
  readonly playtest: Playtest;
  readonly game: string;
  readonly level: number;
  /** Equal for saves of one level, and another once the level has been edited. */
  readonly key: string;
  readonly notice?: string;
}

export type AnalyzeAnswer = LevelAnswer | SaveAnswer | { readonly problems: readonly Problem[] };

/** The file of the last question, which is read once for all its levels. */
let levels: Levels | undefined;

function analyze({ file, text, level, load, seconds, memoryBytes, draws }: AnalyzeQuestion): AnalyzeAnswer {
  const limits = { seconds, memoryBytes, now };
  const describe = (game: Game, actions: readonly string[]): Described => ({
    title: game.title,
    pictures: draws ? picturesOf(game, actions) : undefined,
  });
  if (isSave(text)) {
    const { game, notice } = openGame(nodeHost, file, { scene: load.scene }, text);
    const { origin, data } = game.scene;
    const playtest = reviewPlaytest(game, new Budget(limits));
    return { ...describe(game, []), playtest, game: origin.game, level: origin.level, key: levelKey(data), notice };
  }
  if (levels?.game !== file) levels = new Levels(nodeHost, file, text, load.set);
  const game = new Game(levels.scene(level), { seed: load.seed });
  const analysis = analyzeLevel(
    game,
    limits,
    storedMoves(game.scene, "solution", () => {}),
  );
  const solution = analysis.status === "solved" ? writeSolution(game, analysis.actions) : {};
  return { ...describe(game, analysis.actions), analysis, solution };
}

answerWith((question: AnalyzeQuestion): AnalyzeAnswer => {
  try {
    return analyze(question);
  } catch (error) {
    return { problems: problemsOf(error, question.file) };
  }
});
