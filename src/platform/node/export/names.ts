import type { AnyNode, Identifier } from "acorn";

/** Calls `visit` on a node and on all below it, except below those for which it returns false. */
export function walk(node: AnyNode, visit: (node: AnyNode, parent?: AnyNode) => unknown, parent?: AnyNode): void {
  if (visit(node, parent) === false) return;
  for (const value of Object.values(node)) {
    if (typeof value !== "object") continue;
    if (value?.type) walk(value, visit, node);
    else if (Array.isArray(value)) for (const child of value) if (child) walk(child, visit, node);
  }
}

/** The name of a method, a field or an object's key, unless it is computed. */
export function keyOf(node: AnyNode): string | undefined {
  return "key" in node && "computed" in node && !node.computed && node.key.type === "Identifier"
    ? node.key.name
    : undefined;
}

/** The text of a string literal, which may be a property's name. */
export function textOf(node: AnyNode): string | undefined {
  return node.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

/** The name after a dot. */
export function memberOf(node: AnyNode): string | undefined {
  const isPlain = node.type === "MemberExpression" && !node.computed && node.property.type === "Identifier";
  return isPlain ? (node.property as Identifier).name : undefined;
}
