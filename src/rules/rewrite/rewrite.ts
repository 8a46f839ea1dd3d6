import { flag, float } from "../../ecs/fields.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Referee } from "./referee.ts";

/** Plays the scene's `rules` on its tile layers, a turn each tick, and ends the level when its `win` conditions hold. */
export const rewrite = defineSystem(
  "rewrite",
  (tree, settings) => {
    const referee = new Referee(tree, settings);
    return {
      start() {
        if (settings.runRulesOnStart) referee.open();
      },
      tick: () => referee.tick(),
    };
  },
  {
    settings: {
      /** True takes back a turn in which a key was pressed but no player left its cell. */
      requirePlayerMovement: flag(),
      /** True plays a turn without input as the level begins. */
      runRulesOnStart: flag(),
      /** Seconds between the pictures of a turn that `again` repeats. */
      againInterval: float(0.15, { min: 0, max: 60 }),
    },
  },
);
