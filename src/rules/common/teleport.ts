import { NO_DIRECTION } from "../../base/direction.ts";
import { coreOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { RigidBody } from "../push/body.ts";
import { Collision } from "../step/collision.ts";
import { Controlled } from "./controlled.ts";
import { Teleporter } from "./teleporter.ts";
import { Terrain } from "./terrain.ts";

/**
 * What steps onto a teleporter goes to its twin, unless something there blocks it or it is part of a body. Arriving
 * there does not teleport again, nor does standing on one.
 */
export const teleport = defineSystem(
  "teleport",
  (tree) => {
    const { world, motion, signals } = coreOf(tree);
    const { grid } = world;
    const terrain = new Terrain(world);
    const collision = new Collision(world);
    const teleporters = world.store(Teleporter);
    const arrivals = motion.readArrivals("teleport");
    const teleported = signals.channel("teleported");

    function send(id: number, to: number, direction: number): void {
      if (direction === NO_DIRECTION || grid.cellOf[id] !== to) return;
      const teleporter = grid.find(to, teleporters);
      const twin = teleporter && terrain.twinCell(teleporter);
      if (twin === 0 || world.store(RigidBody).has(id) || collision.obstacleIn(twin, id) !== 0) return;
      if (teleporters.fields.waits.data[teleporter] === 1 && grid.find(twin, world.store(Controlled)) !== 0) return;
      motion.place(id, grid.xOf(twin), grid.yOf(twin));
      signals.emit(teleported, id, []);
    }

    return {
      needs: Teleporter,
      hasWork: () => arrivals.hasNext,
      tick() {
        for (let arrival = arrivals.next(); arrival !== null; arrival = arrivals.next())
          send(arrival.id, arrival.to, arrival.direction);
      },
    };
  },
  { phase: "move" },
);
