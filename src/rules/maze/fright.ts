import { flag, int, withHelp } from "../../ecs/fields.ts";
import { coreOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Ghost, Mode } from "./ghost.ts";

/** Makes frightened ghosts blink, and then ends their fright. */
export const fright = defineSystem(
  "fright",
  (tree, { blinkTicks }) => {
    const { world } = coreOf(tree);
    const ghosts = world.query(Ghost);
    const { mode, until, houseFright, houseFrightUntil, blinking } = world.store(Ghost).fields;
    return () => {
      for (const ghost of ghosts.ids) {
        const isInHouse = houseFright.data[ghost] === 1;
        if (!isInHouse && mode.data[ghost] !== Mode.frightened) continue;
        const ticksLeft = (isInHouse ? houseFrightUntil : until).data[ghost] - tree.tick;
        blinking.write(ghost, ticksLeft > 0 && ticksLeft <= blinkTicks ? 1 : 0);
        if (ticksLeft > 0) continue;
        if (isInHouse) houseFright.write(ghost, 0);
        else mode.write(ghost, Mode.chase);
      }
    };
  },
  {
    settings: {
      blinkTicks: withHelp(int(120, { min: 0 }), "How long ghosts blink before their fright ends.", "ticks"),
      frightenHouse: withHelp(flag(), "Whether a ghost in the house can be frightened too."),
    },
  },
);
