// Runs the async methods that src/scripting/compiler/await/ has compiled into state machines.

import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { Connection, ROOT } from "../../ecs/builtin.ts";
import { Node } from "../nodes/node.ts";
import { Signal } from "../signals/signal.ts";
import type { SceneTree } from "../tree.ts";
import { Awaitable } from "./awaitable.ts";
import type { Loops } from "./loops.ts";
import { editedIn, type Paused, WaitCondition } from "./waiting.ts";

type Variables = Paused["variables"];

/** How a wait or a method ended. */
interface Outcome {
  readonly value: unknown;
  readonly isThrown?: boolean;
}

/** What an async method gives back if it did not have to wait. */
class Finished extends Awaitable {
  constructor(readonly value: unknown) {
    super();
  }
}

/** What an async method returns if it suspends. Without an entity, its node is freed and it never resumes. */
class Pending extends Awaitable {
  isAwaited = false;

  constructor(
    readonly entity: Node | null,
    readonly stack: readonly Paused[],
  ) {
    super();
  }
}

const NO_VARIABLES: Variables = Object.create(null);
const NEVER = new Pending(null, []);

/** One run of a method, from its start or from an await to the next. Compiled code uses its public members. */
class Frame {
  at = 0;
  saved = NO_VARIABLES;
  args: readonly unknown[] = [];
  isLeaving = false;
  private outcome: Outcome | undefined;

  constructor(
    private readonly node: Node,
    private readonly method: string,
    private readonly callers: readonly Paused[],
  ) {}

  /** Gives what the method returns, or a Pending. */
  run(paused?: Paused, outcome?: Outcome): unknown {
    if (paused) [this.at, this.saved, this.outcome] = [paused.at, paused.variables, outcome];
    try {
      return (this.node as unknown as Record<string, (frame: Frame) => unknown>)[this.method](this);
    } catch (thrown) {
      if (this.isLeaving && thrown instanceof Pending) return thrown;
      throw thrown;
    }
  }

  wait(at: number, awaited: unknown, variables: Variables, name?: string): unknown {
    if (awaited instanceof Finished) return awaited.value;
    this.isLeaving = true;
    const { node, method, callers } = this;
    throw park(awaited, [{ node, method, at, variables }, ...callers], name);
  }

  resume(): unknown {
    const { value, isThrown } = this.outcome as Outcome;
    this.at = 0;
    this.saved = NO_VARIABLES;
    if (isThrown) throw value;
    return value;
  }

  get loops(): Loops {
    return this.node.tree.runner.stacks.useLoops();
  }
}

/** An error with the stack trace of the await at which `paused` waits. None of the method's statements runs. */
export function traceOf(paused: Paused): unknown {
  const frame = new Frame(paused.node, paused.method, []);
  frame.resume = () => {
    frame.isLeaving = true;
    throw new Error("waiting here");
  };
  try {
    return frame.run(paused);
  } catch (error) {
    return error;
  }
}

/** Calls a compiled method. `plain` is the method as it was written, for a class that is no script. */
export function $async(
  self: unknown,
  method: string,
  args: unknown[],
  plain?: (...args: unknown[]) => unknown,
): unknown {
  if (!(self instanceof Node)) {
    if (plain) return plain(...args);
    throw new GridotError("only a script's method can be async: a game holds no promises");
  }
  const frame = new Frame(self, method, []);
  frame.args = args;
  const result = frame.run();
  return result instanceof Awaitable ? result : new Finished(result);
}

/** Resumes the waiting `entity`. Its innermost method gets `value`, and each method that returns resumes its caller. */
export function wake(tree: SceneTree, entity: number, value?: unknown): void {
  const stack = tree.runner.stacks.take(entity);
  const edited = editedIn(stack);
  if (edited) throw edited;
  tree.world.destroyEntity(entity);
  let outcome: Outcome = { value };
  for (let paused = stack.shift(); paused && !paused.node.isFreed; paused = stack.shift()) {
    const frame = new Frame(paused.node, paused.method, stack);
    try {
      const result = frame.run(paused, outcome);
      if (frame.isLeaving) return;
      // As with a promise, returning an awaitable waits for it.
      if (result instanceof Awaitable && !(result instanceof Finished)) {
        if (stack.length > 0) park(result, stack);
        return;
      }
      outcome = { value: result instanceof Finished ? result.value : result };
    } catch (error) {
      if (frame.isLeaving) throw error;
      outcome = { value: error, isThrown: true };
    }
  }
  if (outcome.isThrown) throw outcome.value;
}

/** Puts `callers` into the world, to wait for `awaited`. */
function park(awaited: unknown, callers: readonly Paused[], name?: string): Pending {
  const { tree, isFreed } = callers[0].node;
  if (isFreed) return NEVER;
  tree.world.assertWritable(ROOT);
  try {
    if (!(awaited instanceof Awaitable)) throw notAwaitable(awaited, name);
    return store(awaited, callers);
  } catch (error) {
    // A caller's catch must not swallow this, or the method would be dropped silently.
    tree.runner.deferred.fail(error as GridotError);
    throw error;
  }
}

function store(awaited: Awaitable, callers: readonly Paused[]): Pending {
  const owner = callers[0].node;
  const { world } = owner.tree;
  const inner = awaited instanceof Pending ? claim(awaited) : undefined;
  if (inner === NEVER) return NEVER;
  const entity = inner?.entity?.$entity ?? world.createEntity();
  const stack = [...(inner?.stack ?? []), ...callers];
  if (awaited instanceof WaitCondition) awaited.prepare(entity, owner);
  if (awaited instanceof Signal) {
    world.assertWritable(awaited.source.$entity);
    world.store(Connection).add(entity, { signal: awaited.name, from: awaited.source, to: owner });
  }
  owner.tree.runner.stacks.put(entity, stack);
  return new Pending(world.nodeOf(entity), stack);
}

function claim(pending: Pending): Pending {
  if (pending === NEVER || pending.stack[0].node.isFreed) return NEVER;
  if (pending.isAwaited || pending.entity?.isFreed)
    throw new GridotError("this call has gone on already; await a method as you call it, as in await this.flee()");
  pending.isAwaited = true;
  return pending;
}

function notAwaitable(value: unknown, name: string | undefined): GridotError {
  const kind = value instanceof Node ? "node" : value instanceof Promise ? "promise" : typeof value;
  const what = value === null || value === undefined ? String(value) : `${kind === "object" ? "an" : "a"} ${kind}`;
  return new GridotError(
    `cannot await ${name ? `${quote(name)}, which is ` : ""}${what}; await tree.wait(ticks), tree.say(text), a signal, or a script's async method`,
  );
}
