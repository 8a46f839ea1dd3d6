// A bundler keeps every method of a class that it keeps, and all that those methods import. With the whole program
// at hand we can do better: a method whose name is written nowhere cannot be called.

import type { AnyNode, Program } from "acorn";
import MagicString from "magic-string";
import { keyOf, memberOf, textOf, walk } from "./names.ts";

/** The language and the browser call these without naming them. */
const IMPLICIT = ["constructor", "toJSON", "toString", "valueOf", "next", "return", "then", "handleEvent"];
const PROXY_TRAPS = Object.getOwnPropertyNames(Reflect);

const TERSE_ERROR = JSON.stringify("the engine refuses this; the terminal's gridot would say why");

export interface Roots {
  /** Every name that code and data outside the program may use. */
  readonly words: ReadonlySet<string>;
  /** Classes that keep all their methods. */
  readonly wholeClasses: readonly string[];
  /** A module that only outside code reads, by the bundler's name for it, and the exports that it reads, or "*". */
  readonly namespace: { readonly name: string; readonly used: readonly string[] };
  /** Whether a node is in a module whose objects are only read by name. */
  isSealed(node: AnyNode): boolean;
  /** Whether the errors that a node throws may do without their texts. */
  isTerse(node: AnyNode): boolean;
}

/** A piece that goes unless its name is used. A property's name begins with a dot. */
interface Piece {
  readonly name: string;
  readonly module: string;
  readonly node: AnyNode;
  /** What stands in its place, for the minifier to clear away. */
  readonly stub: string;
}

/**
 * Drops from one of esbuild's bundles the declarations and methods that nothing names.
 * A `debugger` statement must stand before each module, and the last module is the one that runs.
 */
export function shake(code: string, program: Program, roots: Roots): string {
  const { words, wholeClasses, namespace, isSealed, isTerse } = roots;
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
  const read = ({ name: owner, module, node: top }: Piece): void =>
    walk(top, (node, parent = top) => {
      const key = keyOf(node);
      if (node !== top && key && node.type === "MethodDefinition" && !wholeClasses.includes(owner)) {
        offer({ name: `.${key}`, module, node, stub: "" });
        return false;
      }
      if (node !== top && key && parent === top && top.type === "ObjectExpression" && isSealed(node)) {
        offer({ name: `.${key}`, module, node, stub: "...{}" });
        return false;
      }
      if (key && owner === namespace.name && !namespace.used.some((used) => used === key || used === "*")) {
        offer({ name: "", module, node, stub: "...{}" });
        return false;
      }
      if (isErrorText(node, parent) && isTerse(node)) {
        offer({ name: "", module, node, stub: TERSE_ERROR });
        return false;
      }
      const property = parent.type === "ObjectPattern" ? key : (memberOf(node) ?? textOf(node));
      if (property !== undefined) mention(`.${property}`);
      if (node.type === "Identifier" && isVariable(node, parent)) mention(node.name);
      return true;
    });

  const pieces = piecesOf(program);
  for (const piece of pieces) offer(piece);
  mention(pieces[pieces.length - 1].module);
  for (const piece of kept) {
    mention(piece.module);
    read(piece);
  }
  const result = new MagicString(code);
  for (const { node, stub } of [...waiting.values()].flat()) result.update(node.start, node.end, stub);
  return result.toString();
}

const isErrorText = (node: AnyNode, parent: AnyNode): boolean =>
  parent.type === "NewExpression" &&
  parent.callee.type === "Identifier" &&
  parent.callee.name === "GridotError" &&
  (node.type === "TemplateLiteral" || textOf(node) !== undefined);

function isVariable(node: AnyNode, parent: AnyNode): boolean {
  if (parent.type === "MemberExpression") return parent.object === node || parent.computed;
  return !("key" in parent) || parent.key !== node || keyOf(parent) === undefined || parent.value === node;
}

/**
 * The top level of a bundle. A statement that declares nothing is named after its module, as a bundler has it where
 * modules have no side effects: it stays if anything else of that module does.
 */
function piecesOf({ body }: Program): Piece[] {
  let count = 0;
  return body.flatMap((node): Piece[] => {
    if (node.type === "DebuggerStatement") count++;
    const module = `module ${count}`;
    const piece = (name: string, part: AnyNode = node, stub = ""): Piece => ({ name, module, node: part, stub });
    if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") return [piece(node.id.name)];
    if (node.type === "VariableDeclaration")
      return node.declarations.flatMap(({ id, init }) => {
        if (!init) return [];
        if (id.type === "Identifier") return piece(id.name, init, "0");
        // One that takes a value apart goes with its module, which any of its names keeps.
        const names: Piece[] = [];
        walk(id, (part) => part.type !== "Identifier" || names.push(piece(part.name, part, part.name)));
        return [...names, piece(module, init, "[]")];
      });
    // esbuild fills the object for `import * as x` with the statement `__export(x, { … })`.
    const call = node.type === "ExpressionStatement" && node.expression.type === "CallExpression" && node.expression;
    const [target] = call && call.callee.type === "Identifier" && call.callee.name === "__export" ? call.arguments : [];
    return [piece(target?.type === "Identifier" ? target.name : module, node, ";")];
  });
}
