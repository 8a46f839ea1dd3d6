import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped, quote } from "../../base/wording.ts";
import type { World } from "../../ecs/world.ts";

/** The work that scripts have put off until the end of the running tick. It is empty between ticks. */
export class DeferredQueue {
  isEmpty = true;
  private calls: { id: number; method: string; args: readonly unknown[] }[] = [];
  private frees = new Set<number>();
  private error: GridotError | undefined;

  constructor(private readonly world: World) {}

  /** Calls a node's method at the end of the tick. */
  call(id: number, method: string, args: readonly unknown[]): void {
    if (this.calls.push({ id, method, args }) > LIMITS.tickWork)
      throw new GridotError(
        `${quote(method)} is deferred past the limit of ${grouped(LIMITS.tickWork)} calls in a tick`,
      );
    this.isEmpty = false;
  }

  /** Frees a node at the end of the tick. */
  free(id: number): void {
    this.frees.add(id);
    this.isEmpty = false;
  }

  willFree(id: number): boolean {
    return this.frees.has(id);
  }

  /** Fails the tick at its end, for an error that a promise or a script's `catch` could otherwise swallow. */
  fail(error: GridotError): void {
    this.error ??= error;
    this.isEmpty = false;
  }

  /** Makes the calls, including those that they defer, and then frees the nodes. Their `_exitTree` may queue more. */
  flush(): void {
    const { world } = this;
    for (const { id, method, args } of this.calls) if (world.isAlive(id)) world.nodeOf(id).call(method, ...args);
    const { frees, error } = this;
    if (error) throw error;
    this.clear();
    for (const id of frees) if (world.isAlive(id)) world.nodeOf(id).free();
  }

  clear(): void {
    if (this.isEmpty) return;
    this.calls = [];
    this.frees = new Set();
    this.error = undefined;
    this.isEmpty = true;
  }
}
