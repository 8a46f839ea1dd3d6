import { flag, withHelp } from "../../ecs/fields.ts";
import { coreOf, entityOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Stepper } from "../step/stepper.ts";
import { joinTouchingParts } from "./body.ts";
import { countMove, Tally } from "./pushable.ts";

/** Takes the steps that the player and scripts have asked for, and counts the player's moves and pushes. */
export const push = defineSystem(
  "push",
  (tree) => {
    const { world, motion } = coreOf(tree);
    const stepper = new Stepper(tree);
    const tally = world.store(Tally);
    const root = entityOf(tree.root);
    return {
      start() {
        tally.add(root);
        joinTouchingParts(tree);
      },
      tick() {
        let playerMoved = false;
        let playerPushed = false;
        // A step that a signal's handler asks for meanwhile waits for the next round.
        for (let left = motion.waiting; left > 0; left--) {
          const { id, direction, pushes, byPlayer } = motion.take();
          if (stepper.step(id, direction, pushes) === "blocked" || !byPlayer) continue;
          playerMoved = true;
          playerPushed ||= stepper.stones > 0;
        }
        if (playerMoved) countMove(tally, root, playerPushed);
      },
    };
  },
  { phase: "move", settings: { chain: withHelp(flag(true), "Whether a stone pushes the next one.") } },
);
