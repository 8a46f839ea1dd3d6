import type { AnyNode, Program } from "acorn";
import { keyOf, memberOf, textOf, walk } from "./names.ts";

/**
 * The names of methods and fields that a minifier may change. A name stays if it could meet data or other code: as a
 * string, as an object's key, in one of `publicClasses`, or because it is `reserved`.
 */
export function privateNames(program: Program, publicClasses: readonly string[], reserved: Iterable<string>): string[] {
  const members = new Set<string | undefined>();
  const kept = new Set<string | undefined>([undefined, ...reserved]);
  const memberIn = (node: AnyNode): string | undefined =>
    node.type === "MethodDefinition"
      ? keyOf(node)
      : node.type === "MemberExpression" && node.object.type === "ThisExpression"
        ? memberOf(node)
        : undefined;
  walk(program, (node, parent) => {
    members.add(memberIn(node));
    kept.add(parent?.type === "ObjectExpression" ? keyOf(node) : textOf(node));
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && publicClasses.includes(node.id.name))
      walk(node, (inner) => kept.add(memberIn(inner)));
  });
  return [...members].filter((name) => !kept.has(name)) as string[];
}
