// A bundler keeps every method of a class that it keeps, and all that those methods import. With the whole program
// at hand we can do better: a method whose name is written nowhere cannot be called.

import type { AnyNode, Program } from "acorn";
import MagicString from "magic-string";
import { keyOf, memberOf, textOf, walk } from "./names.ts";

/** The language and the browser call these without naming them. */
const IMPLICIT = ["constructor", "toJSON", "toString", "valueOf", "next", "return", "then", "handleEvent"];
const PROXY_TRAPS = Object.getOwnPropertyNames(Reflect);

export interface Roots {
  /** Every name that code and data outside the program may use. */
  readonly words: ReadonlySet<string>;
  /** Classes that keep all their methods. */
  readonly wholeClasses: readonly string[];
  /** A module that only outside code reads, by the bundler's name for it, and the exports that it reads. */
  readonly namespace: { readonly name: string; readonly used: readonly string[] };
}

/** A piece that goes unless its name is used. A property's name begins with a dot. */
interface Piece {
  readonly name: string;
  readonly node: AnyNode;
  /** What stands in its place, for the minifier to clear away. */
  readonly stub: string;
}

/** Drops from one of esbuild's bundles the declarations and methods that nothing names. */
export function shake(code: string, program: Program, { words, wholeClasses, namespace }: Roots): string {
  const named = new Set([...words, ...IMPLICIT, ...PROXY_TRAPS].map((word) => `.${word}`));
  const waiting = new Map<string, Piece[]>();
  const kept: Piece[] = [];
  const mention = (name: string): void => {
    named.add(name);
    kept.push(...(waiting.get(name) ?? []));
    waiting.delete(name);
  };
  const offer = (piece: Piece): void => {
    if (named.has(piece.name)) kept.push(piece);
    else waiting.set(piece.name, [...(waiting.get(piece.name) ?? []), piece]);
  };
  const read = ({ name: owner, node: top }: Piece): void =>
    walk(top, (node, parent = top) => {
      const key = keyOf(node);
      if (node !== top && key && node.type === "MethodDefinition" && !wholeClasses.includes(owner)) {
        offer({ name: `.${key}`, node, stub: "" });
        return false;
      }
      if (key && owner === namespace.name && !namespace.used.includes(key)) {
        offer({ name: "", node, stub: "...{}" });
        return false;
      }
      const property = parent.type === "ObjectPattern" ? key : (memberOf(node) ?? textOf(node));
      if (property !== undefined) mention(`.${property}`);
      if (node.type === "Identifier" && isVariable(node, parent)) mention(node.name);
      return true;
    });

  named.add("*");
  for (const piece of piecesOf(program)) offer(piece);
  for (const piece of kept) read(piece);
  const result = new MagicString(code);
  for (const { node, stub } of [...waiting.values()].flat()) result.update(node.start, node.end, stub);
  return result.toString();
}

function isVariable(node: AnyNode, parent: AnyNode): boolean {
  if (parent.type === "MemberExpression") return parent.object === node || parent.computed;
  return !("key" in parent) || parent.key !== node || keyOf(parent) === undefined || parent.value === node;
}

/** The top level of a bundle. What declares nothing is named "*", and always kept. */
function piecesOf({ body }: Program): Piece[] {
  return body.flatMap((node): Piece[] => {
    if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration")
      return [{ name: node.id.name, node, stub: "" }];
    if (node.type === "VariableDeclaration")
      return node.declarations.flatMap(({ id, init }, index): Piece[] => {
        if (id.type !== "Identifier") return [{ name: "*", node: node.declarations[index], stub: "" }];
        return init ? [{ name: id.name, node: init, stub: "0" }] : [];
      });
    // esbuild fills the object for `import * as x` with the statement `__export(x, { … })`.
    const call = node.type === "ExpressionStatement" && node.expression.type === "CallExpression" && node.expression;
    const [target] = call && call.callee.type === "Identifier" && call.callee.name === "__export" ? call.arguments : [];
    return [{ name: target?.type === "Identifier" ? target.name : "*", node, stub: "" }];
  });
}
