import type { Constants } from "../../tree/constants/constants.ts";
import { changedConstant, writable } from "../../tree/constants/lock.ts";
import { running } from "../../tree/tick/running.ts";
import { sortable } from "./sort.ts";

/** What the code from compiler/guards.ts calls, as `$$runtime`. */
export const runtime = {
  /** `running.constants` is set while scripts load and while systems are bound. */
  running,
  writable,
  sortable,

  /**
   * Called before a function assigns to a captured variable. `constants` was collecting when the variable was created.
   */
  assign(constants: Constants | null, name: string): void {
    if (constants?.isLocked) throw changedConstant(name);
  },

  /** Reports the `this` of a bound function, which cannot be reached in any other way. */
  bound<T>(value: T): T {
    running.constants?.capture(["this", () => value]);
    return value;
  },
};
