// Scripts keep no state outside the world. Only two kinds of code make objects that outlive a tick: a script's file as
// it loads, and a system's outer function. Whatever they leave behind is a constant, and is read-only from then on.

import { GridotError } from "../../base/errors.ts";
import { collectionsByView } from "../../ecs/collections/collection-column.ts";
import { Component } from "../../ecs/component.ts";
import type { Blueprint } from "../blueprint.ts";
import { Node } from "../nodes/node.ts";
import { running } from "../tick/running.ts";
import { System } from "../tick/system.ts";
import { lock, staleIndex } from "./lock.ts";

/** A variable that a function has captured. The name of a module's own variable begins with its file and a colon. */
export type Captured = readonly [name: string, read: () => unknown];

const caches = new WeakSet<object>();
/** For each function or class of a script, the Constants that it belongs to. */
const owners = new WeakMap<object, Constants>();

/**
 * Lets an object change during play, although undo, saves and the solver do not see it. The game must play the same
 * whatever it holds. Given a function, it returns that function's result, and exempts the variables inside it too.
 */
export function cache<T extends object>(make: () => T): T;
export function cache<T extends object>(value: T): T;
export function cache(given: object): object {
  const { constants } = running;
  running.constants = null;
  try {
    const value: unknown = typeof given === "function" ? given() : given;
    if (Object(value) !== value) throw new GridotError("cache takes an object, as in cache({ count: 0 })");
    caches.add(value as object);
    return value as object;
  } finally {
    running.constants = constants;
  }
}

export const isCache = (value: object): boolean => caches.has(value);

/** The objects that outlive one load of scripts, or one binding of systems. */
export class Constants {
  isLocked = false;
  private captured: Captured[] = [];
  /** For each object, its path from a variable, which names it in a save. */
  private readonly paths = new Map<object, string>();
  private byPath: Map<string, object> | undefined;
  private readonly patterns: (readonly [pattern: RegExp, stale: number])[];

  /** `code` is the compiled scripts. `outer` holds the constants of those scripts, if these are a binding's. */
  constructor(
    private readonly code: string,
    private readonly outer?: Constants,
  ) {
    this.patterns = [...(outer?.patterns ?? [])];
  }

  /** The constants of a scene's scripts. A scene without compiled scripts has none. */
  static of({ classes, systems }: Blueprint): Constants | undefined {
    const functions = [...[...classes.values()].map(({ Class }) => Class), ...systems.map(({ bind }) => bind)];
    return functions.map((each) => owners.get(each)).find(Boolean);
  }

  /** For the outer functions of these scripts' systems. */
  static forBinding(scripts: Constants | undefined): Constants {
    return new Constants(scripts?.code ?? "", scripts);
  }

  /** Runs `make`, and then locks all that its functions have captured. */
  collect<T>(make: () => T): T {
    const { constants } = running;
    running.constants = this;
    try {
      const made = make();
      this.lockAll();
      return made;
    } finally {
      running.constants = constants;
    }
  }

  /** Compiled code calls this as it enters a scope. The variables are read at the end of `collect`. */
  capture(...variables: Captured[]): void {
    this.captured.push(...variables);
  }

  /**
   * A regular expression cannot be frozen, since matching writes its `lastIndex`. So a leftover value is made to throw.
   */
  beginTick(): void {
    const { patterns } = this;
    for (let i = 0; i < patterns.length; i++)
      if (patterns[i][0].lastIndex !== 0) patterns[i][0].lastIndex = patterns[i][1];
  }

  pathOf(value: object): string | undefined {
    return this.paths.get(value);
  }

  at(path: string): object | undefined {
    this.byPath ??= new Map(Array.from(this.paths, ([value, key]) => [key, value]));
    return this.byPath.get(path);
  }

  /** Whether a function or a class is the scripts' own, and not Gridot's or JavaScript's. */
  defines(value: unknown): boolean {
    return typeof value === "function" && this.code.includes(sourceOf(value));
  }

  private lockAll(): void {
    // Paths must not depend on what else is in the bundle, so the names that the user gave come first, sorted.
    const isNamed = ([name]: Captured): boolean => name.includes(":");
    const named = this.captured.filter(isNamed).sort(([a], [b]) => (a < b ? -1 : +(a > b)));
    const uses = new Map<string, number>();
    for (const [name, read] of [...named, ...this.captured.filter((each) => !isNamed(each))]) {
      const value = readOrUndefined(read);
      if (Object(value) !== value || this.paths.has(value as object)) continue;
      const earlier = uses.get(name) ?? 0;
      uses.set(name, earlier + 1);
      this.lockFrom(value as object, earlier === 0 ? name : `${name}#${earlier}`, name.replace(/.*:/, ""));
    }
    // An entry of a weak map can be found only by its key.
    const weakMaps = [...this.paths].filter(([value]) => value instanceof WeakMap) as [
      WeakMap<object, object>,
      string,
    ][];
    for (const [key, path] of weakMaps.length > 0 ? this.paths : [])
      for (const [map, mapPath] of weakMaps)
        this.lockFrom(map.get(key), `${path}[${mapPath}]`, path.replace(/.*:/, ""));
    this.captured = [];
    this.isLocked = true;
  }

  /** Locks `root` and all that can be reached from it. */
  private lockFrom(root: unknown, rootPath: string, name: string): void {
    const found: object[] = [];
    const meet = (value: unknown, path: string): void => {
      if (Object(value) !== value || caches.has(value as object)) return;
      if (this.paths.has(value as object) || this.outer?.paths.has(value as object)) return;
      this.paths.set(value as object, path);
      found.push(value as object);
    };
    // An instance cannot assign a property that its frozen prototype has too, so prototypes are only sealed.
    const prototypes = new Set<unknown>();
    meet(root, rootPath);
    for (const value of found) {
      if (value instanceof RegExp) {
        if (value.global || value.sticky) this.patterns.push([value, staleIndex(name)]);
      } else if (value instanceof Component || value instanceof System) {
        Object.preventExtensions(value);
        if (value instanceof System) meet(value.bind, `${this.paths.get(value)}.bind`);
      } else if (this.isData(value)) {
        const path = this.paths.get(value);
        eachPart(value, (part, key) => {
          if (typeof part === "object" && (key === "prototype" || key === "__proto__")) prototypes.add(part);
          meet(part, `${path}.${key.replaceAll(".", "\\.")}`);
        });
        if (typeof value === "function" && !this.outer) owners.set(value, this);
        if (prototypes.has(value) || isPrototype(value)) Object.seal(value);
        else lock(value, name);
      }
    }
  }

  /** Whether an object belongs to the scripts, and so is locked. Those of Gridot, JavaScript and the host are not. */
  private isData(value: object): boolean {
    if (typeof value === "function") return this.defines(value);
    if (value instanceof Node || collectionsByView.has(value) || value === console) return false;
    const Class: unknown = isPrototype(value) ? value.constructor : Object.getPrototypeOf(value)?.constructor;
    if (Array.isArray(value) ? !isPrototype(value) : ArrayBuffer.isView(value) || this.defines(Class)) return true;
    const kind = Object.prototype.toString.call(value);
    if (isPrototype(value) || hasNativeMethods(value) || !DATA_KINDS.test(kind)) return false;
    return kind !== "[object Object]" || typeof Class !== "function" || isNative(Class);
  }
}

const DATA_KINDS = /^\[object (Object|(Weak)?(Map|Set)|Date|Error|Generator|.*Iterator.*)]$/;

const sourceOf = (value: unknown): string => Function.prototype.toString.call(value);

const isNative = (value: unknown): boolean =>
  typeof value === "function" && /\[native code]\s*}$/.test(sourceOf(value));

const isPrototype = (value: object): boolean =>
  Object.getOwnPropertyDescriptor(value, "constructor")?.value?.prototype === value;

/** True of `JSON`, `Reflect` and their like. */
const hasNativeMethods = (value: object): boolean =>
  Reflect.ownKeys(value).some((key) => {
    const property = Object.getOwnPropertyDescriptor(value, key);
    return !property?.enumerable && isNative(property?.value);
  });

/** A variable that its function never got to declare has no value. */
function readOrUndefined(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Visits each object that `value` holds, and its prototype. It calls no getter. */
function eachPart(value: object, visit: (part: unknown, key: string) => void): void {
  if (ArrayBuffer.isView(value)) return;
  const items = value instanceof Map ? [...value].flat() : value instanceof Set ? [...value] : value;
  if (Array.isArray(items))
    for (let index = 0; index < items.length; index++)
      if (Object(items[index]) === items[index]) visit(items[index], String(index));
  if (Array.isArray(value)) return;
  for (const key of Reflect.ownKeys(value)) visit(Object.getOwnPropertyDescriptor(value, key)?.value, String(key));
  visit(Object.getPrototypeOf(value), "__proto__");
}
