// A test or a bot that imports a script gets its own copy of the class, since Gridot compiles the scene's copy itself.
// This makes `instanceof` work across the two.

import { Node } from "./node.ts";
import { declarationsOf, type NodeClass, Script } from "./script.ts";

const signatures = new WeakMap<NodeClass, string>();

/** The names of a class, of its bases and of their fields. It begins with the signature of each base. */
function signatureOf(Class: NodeClass): string {
  if (Class === Node) return "";
  // Each bundler has its own word for a default export without a name.
  const name = /default_*$/.test(Class.name) ? "default" : Class.name;
  const signature =
    signatures.get(Class) ??
    `${signatureOf(Object.getPrototypeOf(Class))}${name}(${Object.keys(declarationsOf(Class))})`;
  signatures.set(Class, signature);
  return signature;
}

function isInstanceOfCopy(this: NodeClass, node: unknown): boolean {
  return node instanceof Node && signatureOf(node.constructor as NodeClass).startsWith(signatureOf(this));
}

/**
 * The base class of a script. Each declared field becomes a property kept in the world, and each declared signal a
 * `Signal`. To add fields to another script, pass it as `base`.
 */
export const ImportedScript = ((...args: Parameters<typeof Script>) =>
  Object.defineProperty(Script(...args), Symbol.hasInstance, { value: isInstanceOfCopy })) as typeof Script;
