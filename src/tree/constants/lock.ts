// How each kind of object is made read-only, and the errors that a write to one gives.

import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { areListsNoted } from "../../ecs/shared-lists.ts";
import { Node } from "../nodes/node.ts";
import { isCoreArray } from "./core-arrays.ts";

const ADVICE = "declare it in Script({ … }), or wrap it in cache(…) if it only saves work";

export const changedConstant = (name: string): GridotError =>
  new GridotError(`${quote(name)} cannot change during play, since undo and saves would miss it; ${ADVICE}`);

/** What JavaScript says of a write to a frozen object, in V8 and in Firefox. */
const ADDED = /^Cannot (?:add|define) property (.+), object is not extensible|^can't define property "(.+)": /;
const CHANGED =
  /^Cannot (?:assign to read only|delete) property '(.*?)'|^(?:property )?"(.+)" is (?:read-only|non-conf)/;

/** Rewrites the JavaScript engine's message about a write to a frozen object. Other messages pass unchanged. */
export function explainFrozenWrite(message: string): string {
  const [added, changed] = [ADDED, CHANGED].map((pattern) => pattern.exec(message)?.slice(1).find(Boolean));
  if (added) return `${quote(added)} is not a declared field, so undo and saves would miss it; ${ADVICE}`;
  if (changed) return `${quote(changed)} is part of a constant, which cannot change during play; ${ADVICE}`;
  return message;
}

/**
 * The read-only arrays and buffers, with their variables' names. Typed arrays cannot be frozen, and V8 reads a frozen
 * array five times as slowly, so the compiler puts `writable` before each write to either.
 */
const lockedArrays = new WeakMap<object, string>();
let hasLockedBuffers = false;

export function writable<T>(value: T): T {
  const key = Array.isArray(value) ? value : hasLockedBuffers && ArrayBuffer.isView(value) && value.buffer;
  if (key && lockedArrays.has(key)) throw changedConstant(lockedArrays.get(key) as string);
  if (areListsNoted() && isCoreArray(value))
    throw new GridotError("this array is Gridot's own; copy it first, or change the game with a column's write");
  return value;
}

/** Makes `value` read-only, but not the objects that it holds. Errors call it `name`. */
export function lock(value: object, name: string): void {
  if (Array.isArray(value)) lockedArrays.set(value, name);
  else if (ArrayBuffer.isView(value) && !(value instanceof DataView)) {
    lockedArrays.set(value.buffer, name);
    hasLockedBuffers = true;
  } else if (Object.isExtensible(value)) {
    for (const method of mutatorsOf(value))
      Object.defineProperty(value, method, { value: refusing(value, method, name) });
    Object.freeze(value);
  } else Object.freeze(value);
}

/** The methods that change what an object holds outside its properties, which freezing does not stop. */
function mutatorsOf(value: object): string[] {
  const kind = Object.prototype.toString.call(value);
  let methods: string[] = [];
  if ([Map, Set, WeakMap, WeakSet].some((Class) => value instanceof Class)) methods = ["set", "add", "delete", "clear"];
  else if (/Generator]|Iterator/.test(kind)) methods = ["next", "return", "throw"];
  else if (kind === "[object Date]" || value instanceof DataView) {
    const { prototype } = value instanceof DataView ? DataView : globalThis.Date;
    methods = Object.getOwnPropertyNames(prototype).filter((method) => method.startsWith("set"));
  }
  return methods.filter((method) => method in value);
}

function refusing(value: object, method: string, name: string): (key: object, item: unknown) => unknown {
  const isWeak = value instanceof WeakMap || value instanceof WeakSet;
  const original = Reflect.get(value, method);
  return (key, item) => {
    // An entry lasts as long as its key, so one for an object of this tick is not state. Private fields work that way.
    if (isWeak && Object.isExtensible(key) && !lockedArrays.has(key)) return original.call(value, key, item);
    if (!(isWeak && key instanceof Node && name.startsWith("_"))) throw changedConstant(name);
    throw new GridotError(`undo and saves would miss the private field #${name.slice(1)}; declare it in Script({ … })`);
  };
}

/** A `lastIndex` that fails as soon as a search reads it. */
export const staleIndex = (name: string): number =>
  ({
    valueOf(): never {
      throw new GridotError(
        `the regular expression ${quote(name)} would go on from where an earlier tick left it; drop its flag g or y, or set its lastIndex first`,
      );
    },
  }) as never;
