// Finds the declaration that a name refers to.

import type { AnyNode, Identifier } from "acorn";
import { letsOf, namesDeclaredBy, varsOf } from "./await/variables.ts";

export interface Variable {
  readonly declaration: Identifier;
  /** The node whose scope it has. */
  readonly scope: AnyNode;
  /** Whether it is a constant that its own declaration fills with a new array or object. */
  readonly isFresh: boolean;
}

/** Whether a node has variables of its own each time that it runs, which an inner function may outlive. */
export const isCallable = ({ type }: AnyNode): boolean => /Function|^Program$|^StaticBlock$/.test(type);

export class Scopes {
  private readonly known = new Map<AnyNode, Map<string, Variable>>();

  /** The variable that `name` means at the end of `ancestors`. A global has none. */
  resolve(name: string, ancestors: readonly AnyNode[]): Variable | undefined {
    for (let depth = ancestors.length - 1; depth >= 0; depth--) {
      const variable = this.variablesOf(ancestors[depth]).get(name);
      if (variable) return variable;
    }
    return undefined;
  }

  private variablesOf(scope: AnyNode): Map<string, Variable> {
    let variables = this.known.get(scope);
    if (variables) return variables;
    variables = new Map();
    const statements = statementsOf(scope);
    const fresh = new Set<AnyNode>(statements.flatMap(freshConstantsOf));
    for (const declaration of [...ownNamesOf(scope), ...statements.flatMap(namesOfStatement)])
      variables.set(declaration.name, { declaration, scope, isFresh: fresh.has(declaration) });
    this.known.set(scope, variables);
    return variables;
  }
}

/** The parameters of a scope, and its `var`s. */
function ownNamesOf(scope: AnyNode): Identifier[] {
  if (scope.type === "CatchClause") return namesDeclaredBy(scope.param);
  if (scope.type === "Program" || scope.type === "StaticBlock") return varsOf(scope);
  if (!("params" in scope)) return [];
  const ownName = scope.type === "FunctionExpression" && scope.id ? [scope.id] : [];
  return [...ownName, ...scope.params.flatMap(namesDeclaredBy), ...varsOf(scope.body)];
}

function statementsOf(scope: AnyNode): readonly AnyNode[] {
  switch (scope.type) {
    case "Program":
    case "BlockStatement":
    case "StaticBlock":
      return scope.body;
    case "SwitchStatement":
      return scope.cases.flatMap(({ consequent }) => consequent);
    case "ForStatement":
      return scope.init ? [scope.init] : [];
    case "ForInStatement":
    case "ForOfStatement":
      return [scope.left];
    default:
      return [];
  }
}

const namesOfStatement = (statement: AnyNode): Identifier[] =>
  (statement.type === "FunctionDeclaration" || statement.type === "ClassDeclaration") && statement.id
    ? [statement.id]
    : letsOf(statement);

const freshConstantsOf = (statement: AnyNode): AnyNode[] =>
  statement.type === "VariableDeclaration" && statement.kind === "const"
    ? statement.declarations.flatMap(({ id, init }) => (init && isFreshValue(init) ? id : []))
    : [];

/** Whether an expression always gives a new array or object, as `[]` and `new Array(n).fill(0)` do. */
export function isFreshValue(node: AnyNode): boolean {
  if (node.type !== "CallExpression") return /^(Array|Object|New)Expression$/.test(node.type);
  return propertyName(node.callee) === "fill" && "object" in node.callee && isFreshValue(node.callee.object);
}

/** The `name` of `object.name`. */
export const propertyName = (node: AnyNode): string | undefined =>
  node.type === "MemberExpression" && !node.computed && node.property.type === "Identifier"
    ? node.property.name
    : undefined;
