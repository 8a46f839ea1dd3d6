import { Connection, Timer } from "../../ecs/builtin.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { wake } from "../../tree/waiting/frame.ts";

const NOT_STARTED = 0;
const RUN_OUT = -1;

/** Fires the timers that are due, then calls every script's `_process`. A timer outside the tree stands still. */
export const scripts = defineSystem("scripts", (tree) => {
  const { world, hierarchy, hooks, signals, blueprint } = tree;
  const timers = world.store(Timer);
  const { wait, repeat, autoFree, due } = timers.fields;
  const connections = world.store(Connection);
  const timeout = signals.channel("timeout");

  function runTimers(): void {
    // Timers are added and removed in every tick, which is cheaper for a value index than for a query.
    for (const id of timers.present.find(1).slice()) {
      if (!timers.has(id) || due.data[id] === RUN_OUT) continue;
      const { tick } = tree;
      // A timer that is a connection too is a method in `tree.wait`.
      if (connections.has(id)) {
        if (due.data[id] <= tick) wake(tree, id);
      } else if (hierarchy.isInTree(id)) runTimer(id, tick);
      else if (due.data[id] !== NOT_STARTED) due.write(id, due.data[id] + 1);
    }
  }

  function runTimer(id: number, tick: number): void {
    if (due.data[id] === NOT_STARTED) due.write(id, tick - 1 + wait.data[id]);
    if (due.data[id] > tick) return;
    due.write(id, repeat.data[id] ? tick + wait.data[id] : RUN_OUT);
    signals.emit(timeout, id, []);
    if (autoFree.data[id] && due.data[id] === RUN_OUT) world.nodeOf(id).free();
  }

  if (!hooks.process.used) return { tick: runTimers, needs: Timer };
  return () => {
    if (timers.count > 0) runTimers();
    hooks.process.callAll(blueprint.delta);
  };
});
