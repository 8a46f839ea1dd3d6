import type { Direction } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import type { Node } from "../nodes/node.ts";
import { Awaitable } from "../waiting/awaitable.ts";
import type { ConnectOptions } from "./signals.ts";

/** The signals that any node can emit, with their arguments. */
export interface BuiltinSignals {
  /** It changed cell. A teleport or a jump has no direction. */
  moved: [direction: Direction | null];
  /** Another node came into its cell. */
  entered: [body: Node, direction: Direction | null];
  /** Another node left its cell. */
  exited: [body: Node, direction: Direction | null];
  pushed: [direction: Direction];
  /** It stopped another node's move. */
  bumped: [body: Node, direction: Direction];
  teleported: [];
  /** It is a ghost whose step is due, and every way is blocked. */
  trapped: [];
  damaged: [amount: number];
  defeated: [name: string];
  timeout: [];
  /** It is about to be removed, reparented or freed. */
  treeExiting: [];
}

export const BUILTIN_SIGNALS: readonly string[] = [
  "moved",
  "entered",
  "exited",
  "pushed",
  "bumped",
  "teleported",
  "trapped",
  "damaged",
  "defeated",
  "timeout",
  "treeExiting",
] satisfies (keyof BuiltinSignals)[];

export interface SignalDeclaration<Args extends unknown[] = unknown[]> {
  readonly type: "signal";
  /** Never set: it carries the arguments' types. */
  readonly args?: Args;
}

/** Declares a signal among a script's fields: `opened: signal<[by: Node]>()`. */
export const signal = <Args extends unknown[] = []>(): SignalDeclaration<Args> => ({ type: "signal" });

/** One node's signal. A connected method gets the arguments, then the node that emitted them; `await` gives the arguments. */
export class Signal<Args extends unknown[] = unknown[]> extends Awaitable<Args> {
  /** @internal */
  readonly source: Node;

  /** @internal */
  constructor(
    source: Node,
    readonly name: string,
  ) {
    super();
    this.source = source;
  }

  emit(...args: Args): void {
    const { tree, $serial } = this.source;
    const { world, signals } = tree;
    const id = world.entityOf($serial);
    world.assertWritable(id);
    signals.emit(signals.channel(this.name), id, args);
  }

  /** Names a method, since a closure could not be undone or saved. */
  connect(target: Node, method: string, options?: ConnectOptions): void {
    const { world, signals } = this.source.tree;
    if (typeof target === "function")
      throw new GridotError('connect takes a node and the name of its method, as in connect(this, "onHit")');
    world.assertWritable(this.source.$entity);
    world.assertWritable(target.$entity);
    signals.connect(this.name, this.source.$entity, target, method, options);
  }

  disconnect(target: Node, method: string): void {
    const { world, signals } = this.source.tree;
    world.assertWritable(this.source.$entity);
    const connection = signals.find(this.name, this.source.$entity, target, method);
    if (!connection) throw new GridotError(`the signal ${quote(this.name)} is not connected to ${quote(method)}`);
    world.destroyEntity(connection);
  }

  isConnected(target: Node, method: string): boolean {
    return this.source.tree.signals.find(this.name, this.source.$entity, target, method) !== 0;
  }
}
