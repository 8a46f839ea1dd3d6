import { defineSystem } from "../../tree/tick/system.ts";
import { leadsBody } from "../push/body.ts";
import { Controlled } from "./controlled.ts";
import { Mover } from "./mover.ts";

/** Hands each action to the scripts' `_input`, and each direction to the controlled nodes. */
export const input = defineSystem("input", (tree) => {
  const { world, motion, hooks, runner } = tree;
  const controlled = world.query(Controlled);
  const { active } = world.store(Controlled).fields;
  const movers = world.store(Mover);
  const { grid } = world;
  const scriptsListen = hooks.input.used;

  /** One node of each body, the front one first, so that it makes room for the one behind it. */
  function frontFirst(ids: readonly number[], direction: number): number[] {
    const sign = Math.sign(grid.steps[direction]);
    const steered = ids.filter((id) => leadsBody(world, id, (part) => active.data[part] === 1));
    return steered.toSorted((a, b) => sign * (grid.cellOf[b] - grid.cellOf[a]));
  }

  function steer(direction: number): void {
    let { ids } = controlled;
    if (ids.length > 1) ids = frontFirst(ids, direction);
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (active.data[id] === 0) continue;
      if (movers.count > 0 && movers.has(id)) movers.fields.wanted.write(id, direction + 1);
      else motion.ask(id, direction, true, true);
    }
  }

  function tellScripts(): void {
    for (const event of tree.input) hooks.input.callAll(event, true);
  }

  return () => {
    if (scriptsListen) tellScripts();
    const { directions } = runner.input;
    for (let i = 0; i < directions.length; i++) steer(directions[i]);
  };
});
