// Liveness analysis. The bundler renames variables that shadow others, so within a method a name identifies a variable.

import type { AnyNode, Identifier, Pattern } from "acorn";
import { full, recursive, simple } from "acorn-walk";

/** The names that may be read after some point of a method. */
export interface Live {
  /** By the code that follows. */
  readonly next: readonly string[];
  /** By code that a jump or an error may lead to, so even after a `return`. */
  readonly always: readonly string[];
}

export const NOTHING_LIVE: Live = { next: [], always: [] };

const union = (names: readonly string[], more: readonly string[]): string[] => [...new Set([...names, ...more])];

/** `live`, and before it code that reads `names`. */
export const plus = (live: Live, names: readonly string[]): Live => ({ ...live, next: union(live.next, names) });

/** Inside a statement from which a jump or an error may lead to what follows it, or to code that reads `names`. */
export const jumping = ({ next, always }: Live, names: readonly string[] = []): Live => ({
  next: [],
  always: union(union(next, always), names),
});

export function readsOf(...nodes: (AnyNode | null | undefined)[]): string[] {
  const names = new Set<string>();
  for (const root of nodes.filter((node) => !!node))
    full(root, (node, _, type) => {
      if (node.type === "Identifier" && type !== "VariablePattern") names.add(node.name);
      if (node.type === "AssignmentExpression" && node.operator !== "=" && node.left.type === "Identifier")
        names.add(node.left.name);
    });
  return [...names];
}

export function namesDeclaredBy(pattern: Pattern | null | undefined): Identifier[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern];
    case "ArrayPattern":
      return pattern.elements.flatMap(namesDeclaredBy);
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => namesDeclaredBy(part.type === "Property" ? part.value : part));
    case "AssignmentPattern":
      return namesDeclaredBy(pattern.left);
    case "RestElement":
      return namesDeclaredBy(pattern.argument);
    default:
      return [];
  }
}

/** The variables that a statement or a loop's head declares for its own block. */
export function letsOf(node: AnyNode | null | undefined): Identifier[] {
  if (node?.type !== "VariableDeclaration" || node.kind === "var") return [];
  return node.declarations.flatMap(({ id }) => namesDeclaredBy(id));
}

export function varsOf(body: AnyNode): Identifier[] {
  const names: Identifier[] = [];
  recursive(body, undefined, {
    Function() {},
    VariableDeclaration({ kind, declarations }) {
      if (kind === "var") names.push(...declarations.flatMap(({ id }) => namesDeclaredBy(id)));
    },
  });
  return names;
}

export const isFunction = (node: AnyNode | null | undefined): boolean =>
  node?.type === "ArrowFunctionExpression" || node?.type === "FunctionExpression";

/** The names that a statement binds permanently to functions or a class. Those are created again on resuming. */
export function functionsNamedBy(statement: AnyNode, scope: readonly AnyNode[]): string[] {
  if (statement.type === "FunctionDeclaration" || statement.type === "ClassDeclaration")
    return [statement.id?.name ?? ""];
  // The bundler writes a function that is declared in a block as a `let`.
  const names =
    statement.type === "VariableDeclaration" && statement.declarations.every(({ init }) => isFunction(init))
      ? letsOf(statement).map(({ name }) => name)
      : [];
  let isAssigned = false;
  for (const each of names.length > 0 ? scope : [])
    simple(each, {
      AssignmentExpression({ left }) {
        isAssigned ||= namesDeclaredBy(left).some(({ name }) => names.includes(name));
      },
    });
  return isAssigned ? [] : names;
}
