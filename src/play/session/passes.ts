import { type Repeats, repeatsOf } from "../../rules/rewrite/repeats.ts";
import type { SceneTree } from "../../tree/tree.ts";

/** Shows the passes of a turn that `again` repeated, one after another, although its tick is over. */
export class Passes {
  private repeats: Repeats | undefined;
  private seconds = 0;

  constructor(
    private readonly tree: SceneTree,
    private readonly hasScreen: boolean,
  ) {}

  get areShowing(): boolean {
    return this.repeats !== undefined;
  }

  /** An endless turn repeats until it is undone. */
  get willEnd(): boolean {
    return (this.repeats?.seconds ?? Infinity) < Infinity;
  }

  /** Shows those of the tick that was just played, if it had any. */
  begin(): void {
    this.repeats = this.hasScreen ? repeatsOf(this.tree) : undefined;
    this.seconds = 0;
  }

  /** Returns whether the last has just been shown. */
  pass(milliseconds: number): boolean {
    this.seconds += milliseconds / 1000;
    const isThrough = this.willEnd && this.seconds >= (this.repeats?.seconds ?? 0);
    if (isThrough) this.stop();
    return isThrough;
  }

  stop(): void {
    this.repeats = undefined;
  }

  drawn<T>(draw: () => T): T {
    return this.repeats ? this.repeats.show(this.seconds, draw) : draw();
  }
}
