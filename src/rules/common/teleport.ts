import { NO_DIRECTION } from "../../base/direction.ts";
import { coreOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { RigidBody } from "../push/body.ts";
import { Teleporter } from "./teleporter.ts";
import { Terrain } from "./terrain.ts";

/**
 * What steps onto a teleporter goes to its twin, unless it is part of a body. Arriving there does not teleport again,
 * nor does standing on one.
 */
export const teleport = defineSystem(
  "teleport",
  (tree) => {
    const { world, motion, signals } = coreOf(tree);
    const { grid } = world;
    const terrain = new Terrain(world);
    const { teleporters } = terrain;
    const bodies = world.store(RigidBody);
    const arrivals = motion.readArrivals();
    const teleported = signals.channel("teleported");

    function send(id: number, to: number, direction: number): void {
      if (direction === NO_DIRECTION || grid.cellOf[id] !== to) return;
      const teleporter = grid.find(to, teleporters);
      const twin = teleporter && terrain.twinCell(teleporter);
      if (twin === 0 || bodies.has(id)) return;
      if (teleporters.fields.waits.data[teleporter] === 1 && !terrain.isFree(twin)) return;
      motion.place(id, grid.xOf(twin), grid.yOf(twin));
      signals.emit(teleported, id, []);
    }

    function tick(): void {
      for (let arrival = arrivals.next(); arrival !== null; arrival = arrivals.next())
        send(arrival.id, arrival.to, arrival.direction);
    }

    return { tick, needs: Teleporter };
  },
  { phase: "move" },
);
