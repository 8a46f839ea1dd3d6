// A waiting method is an entity, which also holds the methods that await it. It has a Connection to its node, so that
// it is destroyed when the node is freed.

import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { Connection, Timer } from "../../ecs/builtin.ts";
import { structured } from "../../ecs/collections/structured.ts";
import { defineComponent } from "../../ecs/component.ts";
import type { Node } from "../nodes/node.ts";
import type { SceneTree } from "../tree.ts";
import { Awaitable } from "./awaitable.ts";
import { ENGINE_OBJECTS } from "./engine-objects.ts";
import { LiveItems } from "./loops.ts";

/** A method at an await. */
export interface Paused {
  readonly node: Node;
  /** The compiler's key for it: `Class.method#fingerprint`. */
  readonly method: string;
  /** The number of the await. */
  readonly at: number;
  readonly variables: Readonly<Record<string, unknown>>;
}

/** `stack` holds the Paused methods, innermost first. They are one value, so that they still share their arrays. */
export const Waiting = defineComponent("tree:waiting", {
  stack: structured(ENGINE_OBJECTS),
});

/** What a method can wait for besides a signal or another method: a delay, or the answer to a dialog. */
export abstract class WaitCondition extends Awaitable {
  /** Gives the waiting `entity` what will wake it. */
  abstract prepare(entity: number, owner: Node): void;
}

export class Delay extends WaitCondition {
  constructor(private readonly ticks: number) {
    super();
  }

  prepare(entity: number, owner: Node): void {
    const { world, tick } = owner.tree;
    world.store(Timer).add(entity, { wait: this.ticks, due: tick + this.ticks });
    world.store(Connection).add(entity, { to: owner });
  }
}

/** @internal */
export const stackOf = ({ world }: SceneTree, entity: number): Paused[] =>
  world.store(Waiting).fields.stack.get(entity) as Paused[];

/** An error if one of the methods in a saved stack has been edited since. */
export function editedIn(stack: readonly Paused[]): GridotError | undefined {
  const edited = stack.find(({ node, method }) => !node.isFreed && !(method.includes("#") && method in node));
  if (!edited) return undefined;
  const name = edited.method.slice(0, edited.method.lastIndexOf("#"));
  return new GridotError(`the game was saved while ${quote(name)} was waiting, and that method has been edited since`);
}

/** For a tree that was loaded from a save: an error for the first waiting method that cannot resume. */
export function editedMethod(tree: SceneTree): GridotError | undefined {
  const stacks = tree.world.query(Waiting).ids.map((entity) => stackOf(tree, entity));
  const isPaused = (each?: Partial<Paused>): boolean =>
    tree.handles.owns(each?.node) && typeof each.method === "string" && !!each.variables;
  if (stacks.every((stack) => Array.isArray(stack) && stack.every(isPaused))) return editedIn(stacks.flat());
  throw new GridotError("a waiting method is malformed");
}

/** The variables of waiting methods that hold a loop's LiveItems, each as its method and its name. */
export function liveLoopsIn(tree: SceneTree): Set<string> {
  const all = tree.world.query(Waiting).ids.flatMap((entity) => stackOf(tree, entity));
  return new Set(
    all.flatMap(({ method, variables }) =>
      Object.keys(variables).flatMap((name) => (variables[name] instanceof LiveItems ? `${method} ${name}` : [])),
    ),
  );
}

/** Removes such variables, to compare the rest of the state. The methods cannot resume afterwards. */
export function dropVariables({ runner, world }: SceneTree, dropped: ReadonlySet<string>): void {
  const without = (paused: Paused): Paused => {
    const kept = Object.entries(paused.variables).filter(([name]) => !dropped.has(`${paused.method} ${name}`));
    return { ...paused, variables: Object.fromEntries(kept) };
  };
  runner.edit(() => {
    for (const entity of world.query(Waiting).ids) runner.stacks.put(entity, runner.stacks.take(entity).map(without));
  });
}
