import { GridotError } from "../../base/errors.ts";
import { running } from "../tick/running.ts";
import type { SceneTree } from "../tree.ts";

/** What a script can await. To TypeScript it is a promise, but a game never holds a real one. */
export abstract class Awaitable<T = unknown> {
  /**
   * Only JavaScript's native `await` reads this, which means that the method was not compiled. A thrown error would be
   * swallowed by the promise, so it fails the tick instead, and the promise never settles.
   */
  // biome-ignore lint/suspicious/noThenProperty: see above
  get then(): PromiseLike<T>["then"] {
    if (!running.tree?.world.open) return undefined as never;
    running.tree.runner.deferred.fail(new GridotError(NOT_COMPILED));
    return () => this as never;
  }
}

export const NOT_COMPILED =
  'only "await" in an async method of a script can wait for the game, and Gridot must compile that method; ' +
  'in a test, name the script by its path, or use the plugin of "gridot/vitest"';

/** @internal */
export function assertCanWait({ blueprint }: SceneTree, ticks: number): void {
  if (!(ticks >= 1)) throw new GridotError("a timer waits at least 1 tick");
  if (!blueprint.systems.some(({ name }) => name === "scripts"))
    throw new GridotError('a timer needs "scripts" among the scene\'s "systems"');
}
