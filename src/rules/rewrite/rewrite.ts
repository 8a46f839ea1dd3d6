import { flag, float, int, withHelp } from "../../ecs/fields.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { RuleEngine } from "./engine.ts";
import { RULE_LIMITS } from "./limits.ts";

/** Plays the scene's `rules` on its tile layers, a turn each tick, and ends the level when its `win` conditions hold. */
export const rewrite = defineSystem(
  "rewrite",
  (tree, settings) => {
    const engine = new RuleEngine(tree, settings);
    return {
      start() {
        if (settings.runRulesOnStart) engine.open();
      },
      tick: () => engine.tick(),
    };
  },
  {
    settings: {
      requirePlayerMovement: withHelp(flag(), "Whether a turn is taken back if a key was pressed but no player moved."),
      runRulesOnStart: withHelp(flag(), "Whether the rules run once as the level begins."),
      againInterval: withHelp(
        float(0.15, { min: 0, max: 60 }),
        "The time between the pictures of a turn that again repeats.",
        "seconds",
      ),
      maxRounds: withHelp(
        int(0, { min: 0, max: RULE_LIMITS.rounds }),
        "Stops a group or a loop of rules after this many rounds. With 0, rules that never settle are an error.",
      ),
    },
  },
);
