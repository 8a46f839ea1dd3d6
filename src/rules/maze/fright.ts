import { int, withHelp } from "../../ecs/fields.ts";
import { coreOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { GHOST_MODES, Ghost } from "./ghost.ts";

const FRIGHTENED = GHOST_MODES.indexOf("frightened");
const CHASE = GHOST_MODES.indexOf("chase");

/** Makes frightened ghosts blink, then chase again. List it before anything meets them. */
export const fright = defineSystem(
  "fright",
  (tree, { blinkTicks }) => {
    const { world } = coreOf(tree);
    const ghosts = world.query(Ghost);
    const { mode, until, blinking } = world.store(Ghost).fields;
    return () => {
      for (const id of ghosts.ids) {
        if (mode.data[id] !== FRIGHTENED) continue;
        const ticksLeft = until.data[id] - tree.tick;
        blinking.write(id, ticksLeft > 0 && ticksLeft <= blinkTicks ? 1 : 0);
        if (ticksLeft <= 0) mode.write(id, CHASE);
      }
    };
  },
  {
    settings: {
      blinkTicks: withHelp(int(120, { min: 0 }), "How long ghosts blink before their fright ends.", "ticks"),
    },
  },
);
