import { coreOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Changer, Pushable } from "./pushable.ts";

/** A stone that comes onto a changer takes its kind. */
export const changeKind = defineSystem(
  "change-kind",
  (tree) => {
    const { world, motion } = coreOf(tree);
    const changers = world.store(Changer);
    const stones = world.store(Pushable);
    const arrivals = motion.readArrivals("change-kind");
    function tick(): void {
      for (let arrival = arrivals.next(); arrival !== null; arrival = arrivals.next()) {
        const changer = stones.has(arrival.id) ? world.grid.find(arrival.to, changers) : 0;
        if (changer !== 0) stones.fields.kind.write(arrival.id, changers.fields.kind.data[changer]);
      }
    }
    return { tick, needs: Changer, hasWork: () => arrivals.hasNext };
  },
  { phase: "move" },
);
