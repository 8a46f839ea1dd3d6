import { NO_DIRECTION } from "../../base/direction.ts";
import { type Arrival, ArrivalReader } from "../../tree/tick/motion.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Terrain } from "../maze/terrain.ts";
import { Teleporter } from "./teleporter.ts";

/** What steps onto a teleporter goes to its twin. Arriving there does not teleport again, nor does standing on one. */
export const teleport = defineSystem(
  "teleport",
  ({ world, motion, signals }) => {
    const { grid } = world;
    const terrain = new Terrain(world);
    const { teleporters } = terrain;
    const arrivals = new ArrivalReader(motion);
    const teleported = signals.channel("teleported");

    function send({ id, to, direction }: Arrival): void {
      if (direction === NO_DIRECTION || grid.cellOf[id] !== to) return;
      const teleporter = grid.find(to, teleporters);
      const twin = teleporter && terrain.twinCell(teleporter);
      if (twin === 0) return;
      if (teleporters.fields.waits.data[teleporter] === 1 && !terrain.isFree(twin)) return;
      motion.place(id, grid.xOf(twin), grid.yOf(twin));
      signals.emit(teleported, id, []);
    }

    function tick(): void {
      for (let arrival = arrivals.next(); arrival !== null; arrival = arrivals.next()) send(arrival);
    }

    return { tick, needs: Teleporter };
  },
  { phase: "move" },
);
