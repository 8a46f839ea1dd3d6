// Methods by name, which is how the world can hold them.

import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { NOT_COMPILED } from "../waiting/awaitable.ts";
import type { Node } from "./node.ts";

type Methods = Record<string, (...args: unknown[]) => unknown>;

export const hasMethod = (node: Node, method: string): boolean =>
  typeof (node as unknown as Methods)[method] === "function" && method !== "constructor";

export function assertMethod(node: Node, method: string): void {
  if (!hasMethod(node, method))
    throw new GridotError(`${node.describe()} has no method ${quote(method)}; ${suggest(method, methodsOf(node))}`);
}

export function callMethod(node: Node, method: string, args: readonly unknown[]): unknown {
  const found = (node as unknown as Methods)[method];
  if (typeof found !== "function" || method === "constructor") assertMethod(node, method);
  const result = found.apply(node, args as unknown[]);
  if (result === undefined || !(result instanceof Promise)) return result;
  // The rest of the method will fail, outside any tick; the error below is the one to report.
  result.catch(() => {});
  throw new GridotError(`${method} gives a promise; ${NOT_COMPILED}`);
}

/** The methods that a node's script adds. */
function methodsOf(node: Node): string[] {
  const methods = ["free", "queueFree"];
  for (let level = Object.getPrototypeOf(node); !Object.hasOwn(level, "$entity"); level = Object.getPrototypeOf(level))
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(level)))
      if (typeof value === "function" && name !== "constructor" && !name.includes("#")) methods.push(name);
  return methods;
}
