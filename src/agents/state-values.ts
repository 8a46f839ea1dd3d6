import { ROOT } from "../ecs/builtin.ts";
import type { Column } from "../ecs/column.ts";
import type { Game } from "../game/game.ts";
import { findProperty } from "../tree/nodes/property.ts";

/** A counter starts each step at this value, which no game assigns, so its end value tells adding from assigning. */
const COUNTER_BASE = -(2 ** 30);

/**
 * Reads the numbers of a scene's `state` from a simulator's world. Snapshots leave out counters such as the number of
 * moves, so each episode keeps its own count, and this reports how much a step added.
 */
export class StateValues {
  /** By value: the counter behind it, if snapshots leave that out. */
  readonly counters: readonly (Column | undefined)[];
  private readonly paths: readonly (string | undefined)[];

  constructor(
    private readonly game: Game,
    names: readonly string[],
    isExact: boolean,
  ) {
    this.paths = names.map((name) => game.scene.data.state?.[name]);
    this.counters = this.paths.map((path) => {
      const found = path === undefined || isExact ? undefined : findProperty(game.tree, path);
      return found?.id === ROOT && found.column.type === "counter" && !found.column.wasRead ? found.column : undefined;
    });
  }

  /** Whether a script has used one of the counters, so that snapshots must keep it. */
  get isOutdated(): boolean {
    return this.counters.some((counter) => counter?.wasRead);
  }

  /** Call after a load, before the step. */
  beginStep(): void {
    for (const counter of this.counters) counter?.write(ROOT, COUNTER_BASE);
  }

  /** Writes the values, with each counter as the level's start has it. */
  readStart(into: Float64Array): void {
    for (let index = 0; index < into.length; index++) into[index] = this.valueAt(index);
  }

  /** Writes the values. `before` are those as of `beginStep`. */
  read(before: Float64Array, into: Float64Array): void {
    for (let index = 0; index < into.length; index++) {
      const counter = this.counters[index];
      if (!counter) into[index] = this.valueAt(index);
      else if (counter.data[ROOT] < COUNTER_BASE / 2) into[index] = before[index] + counter.data[ROOT] - COUNTER_BASE;
      else counter.wasRead = true;
    }
  }

  /** 0 for a value that this level lacks. */
  private valueAt(index: number): number {
    const { tree } = this.game;
    const path = this.paths[index];
    const found = path === undefined ? undefined : findProperty(tree, path);
    if (!found) return 0;
    // A reference is reported as a node's serial, which snapshots must then keep.
    if (found.column.type === "ref") tree.world.serialWasRead = true;
    return Number(found.column.plain(found.id)) || 0;
  }
}
