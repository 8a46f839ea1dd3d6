import type { AnyNode, Program } from "acorn";
import { keyOf, memberOf, textOf, walk } from "./names.ts";

interface Bounds {
  /** Classes whose members outside code may use. */
  readonly publicClasses: readonly string[];
  readonly reserved: Iterable<string>;
  isSealed(node: AnyNode): boolean;
}

/**
 * The names of methods and fields that a minifier may change. A name stays if it could meet data or other code: as a
 * string, as the key of an object that is not sealed, in a public class, or because it is reserved.
 */
export function privateNames(program: Program, { publicClasses, reserved, isSealed }: Bounds): string[] {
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
    kept.add(textOf(node));
    if (parent?.type === "ObjectExpression") (isSealed(node) ? members : kept).add(keyOf(node));
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && publicClasses.includes(node.id.name))
      walk(node, (inner) => kept.add(memberIn(inner)));
  });
  return [...members].filter((name) => !kept.has(name)) as string[];
}
