// Scripts run with these in place of JavaScript's own globals, so that they play the same on every machine.

import { GridotError } from "../../base/errors.ts";
import { portableMath } from "../../base/portable-math.ts";
import { seededRandom } from "../../ecs/random.ts";
import type { Constants } from "../../tree/constants/constants.ts";
import { running } from "../../tree/tick/running.ts";
import { utcDate } from "./date.ts";
import { READS_CLOCK, RUNS_LATER, TIMERS } from "./refused.ts";

/** These differ between machines, or keep state outside the game. To a script they are undefined. */
const HIDDEN = [
  "window",
  "self",
  "document",
  "navigator",
  "location",
  "localStorage",
  "sessionStorage",
  "indexedDB",
  "fetch",
  "process",
  "crypto",
  "Intl",
  "Temporal",
  "WeakRef",
  "FinalizationRegistry",
];

/**
 * Libraries seed themselves from the clock as they load, so while scripts load, it reads the start of the year 2000.
 */
const TIME_OF_LOADING = 946_684_800_000;

/** The globals of one load of scripts, by name. `globalThis` is one of them, and holds them all. */
export function scriptGlobals(constants: Constants): Record<string, unknown> {
  const randomOfLoading = seededRandom(1);

  function random(): number {
    if (!constants.isLocked) return randomOfLoading();
    if (running.tree && !running.constants) return running.tree.random();
    throw new GridotError("Math.random works only inside a tick; call it from a script's method or a system's tick");
  }

  const clock = (name: string) => (): number => {
    if (!constants.isLocked) return TIME_OF_LOADING;
    throw new GridotError(`${name} ${READS_CLOCK}`);
  };

  const timer = (name: string) => (): never => {
    throw new GridotError(`${name} ${RUNS_LATER}`);
  };

  const global = Object.create(globalThis, { [Symbol.toStringTag]: { value: "Object" } });
  const globals = {
    ...Object.fromEntries(HIDDEN.map((name) => [name, undefined])),
    ...Object.fromEntries(TIMERS.map((name) => [name, timer(name)])),
    Math: portableMath(random),
    Date: utcDate(clock("Date")),
    performance: { now: clock("performance.now") },
    globalThis: global,
    global,
  };
  Object.defineProperties(global, Object.getOwnPropertyDescriptors(globals));
  return globals;
}
