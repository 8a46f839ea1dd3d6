// Calls methods by name. The world stores names, since it cannot store functions.

import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { ROOT } from "../../ecs/builtin.ts";
import { NOT_COMPILED } from "../waiting/awaitable.ts";
import type { Node } from "./node.ts";
import { setField } from "./set-field.ts";

type Method = (this: Node, ...args: never[]) => unknown;

// These are no members of `Node`, so that a script is free to use the names for its own fields and methods.
const NODE_METHODS: Readonly<Record<string, Method>> = {
  set(path: string, value: unknown) {
    setField(this, path, value);
  },
};
const ROOT_METHODS: Readonly<Record<string, Method>> = {
  ...NODE_METHODS,
  /** A signal's own arguments may come here too, so only a player's name counts as one. */
  win(player: unknown) {
    this.tree.win(this.tree.players.find((name) => name === player));
  },
  draw() {
    this.tree.draw();
  },
  lose() {
    this.tree.lose();
  },
};

const builtinMethods = (node: Node): Readonly<Record<string, Method>> =>
  node.$entity === ROOT ? ROOT_METHODS : NODE_METHODS;

function findMethod(node: Node, method: string): Method | undefined {
  const own = (node as unknown as Record<string, unknown>)[method];
  if (typeof own === "function") return method === "constructor" ? undefined : (own as Method);
  const builtins = builtinMethods(node);
  return Object.hasOwn(builtins, method) ? builtins[method] : undefined;
}

export const hasMethod = (node: Node, method: string): boolean => findMethod(node, method) !== undefined;

export function assertMethod(node: Node, method: string): void {
  if (!hasMethod(node, method)) throw noSuchMethod(node, method);
}

function noSuchMethod(node: Node, method: string): GridotError {
  const advice = Object.hasOwn(ROOT_METHODS, method)
    ? 'that is a method of the root, so connect with "to": "/"'
    : suggest(method, methodsOf(node));
  return new GridotError(`${node.describe()} has no method ${quote(method)}; ${advice}`);
}

export function callMethod(node: Node, method: string, args: readonly unknown[]): unknown {
  const found = findMethod(node, method);
  if (!found) throw noSuchMethod(node, method);
  const result = found.apply(node, args as never[]);
  if (result === undefined || !(result instanceof Promise)) return result;
  // The rest of the method will fail, outside any tick; the error below is the one to report.
  result.catch(() => {});
  throw new GridotError(`${method} gives a promise; ${NOT_COMPILED}`);
}

/** The method names to suggest in an error. */
function methodsOf(node: Node): string[] {
  const methods: string[] = [];
  for (let level = Object.getPrototypeOf(node); !Object.hasOwn(level, "$entity"); level = Object.getPrototypeOf(level))
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(level)))
      if (typeof value === "function" && name !== "constructor" && !name.includes("#")) methods.push(name);
  return [...methods, "free", "queueFree", ...Object.keys(builtinMethods(node))];
}
