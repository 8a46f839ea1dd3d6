import { GridotError } from "../../base/errors.ts";
import { Component } from "../../ecs/component.ts";
import type { Field, Fields } from "../../ecs/fields.ts";
import { defineAccessor } from "../../ecs/store.ts";
import { Signal, type SignalDeclaration } from "../signals/signal.ts";
import type { SceneTree } from "../tree.ts";
import { Node } from "./node.ts";

export type Declarations = Readonly<Record<string, Field | SignalDeclaration>>;

export type Members<D extends Declarations> = {
  -readonly [K in keyof D]: D[K] extends Field<infer T>
    ? T
    : D[K] extends SignalDeclaration<infer Args>
      ? Signal<Args>
      : never;
};

export type NodeClass<T extends Node = Node, Args extends unknown[] = never[]> = abstract new (...args: Args) => T;

/** The declarations of a class and its bases, which subclasses inherit as a static property. */
const DECLARED = Symbol("declarations");
type Declaring = { [DECLARED]?: Declarations };

/**
 * The base class of a script. Each declared field becomes a property kept in the world, and each declared signal a
 * `Signal`. To add fields to another script, pass it as `base`.
 */
export function Script<D extends Declarations = Record<never, never>>(declarations?: D): new () => Node & Members<D>;
export function Script<D extends Declarations, T extends Node, Args extends unknown[]>(
  declarations: D,
  base: NodeClass<T, Args>,
): new (
  ...args: Args
) => T & Members<D>;
export function Script(declarations: Declarations = {}, base: NodeClass = Node): NodeClass {
  const inherited = (base as Declaring)[DECLARED];
  const all = { ...inherited, ...declarations };
  const Declared = class extends (base as typeof Node) {};
  const fieldNames = Object.keys(fieldsOf(all));
  for (const [name, declaration] of Object.entries(declarations)) {
    if (typeof declaration?.type !== "string")
      throw new GridotError(`declare the field "${name}" with a type, such as int(), text(), list(ref()) or signal()`);
    if (name in Node.prototype || name === "tree")
      throw new GridotError(`every node already has "${name}"; give the field another name`);
    if (declaration.type !== "signal") defineAccessor(Declared.prototype, name, fieldNames.indexOf(name), declaration);
    else
      Object.defineProperty(Declared.prototype, name, {
        get(this: Node): Signal {
          return new Signal(this, name);
        },
      });
  }
  return Object.assign(Declared, { [DECLARED]: all });
}

function fieldsOf(declarations: Declarations): Fields {
  return Object.fromEntries(Object.entries(declarations).filter(([, { type }]) => type !== "signal")) as Fields;
}

/** A script's class under the name by which worlds and saves know it. */
export interface ScriptClass {
  readonly name: string;
  readonly Class: NodeClass;
  /** Holds its declared fields. */
  readonly component: Component;
  readonly signals: readonly string[];
}

export const SCRIPT_PREFIX = "script:";

export function isNodeClass(value: unknown): value is NodeClass {
  return typeof value === "function" && value.prototype instanceof Node;
}

export const declarationsOf = (Class: NodeClass): Declarations => (Class as Declaring)[DECLARED] ?? {};

export function describeClass(name: string, Class: NodeClass): ScriptClass {
  const declarations = declarationsOf(Class);
  const signals = Object.keys(declarations).filter((key) => declarations[key].type === "signal");
  return { name, Class, component: new Component(SCRIPT_PREFIX + name, fieldsOf(declarations)), signals };
}

/** @internal Those of a scene's classes that extend `Base`, by their export names. */
export function subclassesIn(classes: ReadonlyMap<string, ScriptClass>, Base: NodeClass): Map<string, NodeClass> {
  const found = [...classes.values()].filter(({ Class }) => Class.prototype instanceof Base);
  return new Map(found.map(({ name, Class }) => [name.slice(name.indexOf("/") + 1), Class]));
}

/** The classes that the scene's scripts export and that extend `Base`, by their export names. */
export function subclassesOf<T extends Node, Args extends unknown[]>(
  tree: SceneTree,
  Base: NodeClass<T, Args>,
): Map<string, new (...args: Args) => T> {
  return subclassesIn(tree.blueprint.classes, Base as never) as never;
}
