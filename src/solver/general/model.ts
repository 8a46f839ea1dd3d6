import type { Simulator } from "../../game/simulator.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { deadEndTest } from "../../rules/rewrite/analysis/dead-ends.ts";
import { isRulesOnly, type RuleSurvey, surveyOf } from "../../rules/rewrite/analysis/survey.ts";
import { RESTART } from "../../rules/rewrite/compile/rule.ts";
import { ruleEngineOf } from "../../rules/rewrite/engine.ts";
import { TileWalker } from "./tile-walker.ts";
import { NodeWalker, type Walker } from "./walker.ts";

/** What a search can learn about a game from its rules and its present position. */
export interface Model {
  readonly simulator: Simulator;
  readonly survey: RuleSurvey | undefined;
  readonly walker: Walker | undefined;
  /** True only for a position from which it is certain that no win can be reached without a restart. */
  isDeadEnd(): boolean;
}

const NEVER = (): boolean => false;

/**
 * It holds for the positions that can be reached from the simulator's present one. If `restartsMatter`, no position from
 * which a rule may restart the game is a dead end.
 */
export function modelOf(simulator: Simulator, restartsMatter = false): Model {
  const { tree, world } = simulator;
  const engine = ruleEngineOf(tree);
  const survey = engine && surveyOf(tree, engine);
  // The actions that a script lists may depend on where the walker is.
  if (simulator.game.scene.actionList) return { simulator, survey, walker: undefined, isDeadEnd: NEVER };
  if (!engine || !survey || survey.playerKinds.size === 0) {
    const walker = world.store(Controlled).count > 0 ? new NodeWalker(world) : undefined;
    return { simulator, survey, walker, isDeadEnd: NEVER };
  }
  const isCertain = isRulesOnly(tree);
  const prunes = isCertain && !(restartsMatter && survey.mayCommand(RESTART));
  return {
    simulator,
    survey,
    walker: new TileWalker(simulator, engine, survey, isCertain),
    isDeadEnd: prunes ? deadEndTest(survey, engine.sync.bitboard) : NEVER,
  };
}
