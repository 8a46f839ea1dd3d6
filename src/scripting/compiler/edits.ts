// The small passes.

import type { AnyNode, Identifier } from "acorn";
import { ancestor, simple } from "acorn-walk";
import type MagicString from "magic-string";
import type { Compilation } from "./compilation.ts";

/** Wraps a node in text, outside any earlier wrapping of it or of its parts. */
export function wrap(
  text: MagicString,
  { start, end }: { start: number; end: number },
  before: string,
  after = "",
): void {
  text.prependRight(start, before);
  text.appendLeft(end, after);
}

/** As in GDScript, `node.position.x += 1` moves the node, while a position kept in a variable is a copy. */
export function writeThroughPositions(compilation: Compilation): void {
  compilation.edit((text) => {
    const redirect = (target: AnyNode): void => {
      if (target.type !== "MemberExpression") return;
      const { object: position } = target;
      if (position.type !== "MemberExpression" || position.computed || position.object.type === "Super") return;
      if (position.property.type !== "Identifier" || position.property.name !== "position") return;
      text.prependRight(position.start, `${compilation.helper("$position")}(`);
      text.update(compilation.code.lastIndexOf(".", position.property.start), position.end, ")");
    };
    simple(compilation.tree, {
      AssignmentExpression: ({ left }) => redirect(left),
      UpdateExpression: ({ argument }) => redirect(argument),
    });
  });
}

/** Lets a statement add to a `counter()` field without reading it, so that searches can still leave the counter out. */
export function countWithoutReading(compilation: Compilation): void {
  const counters = new Set<string>();
  simple(compilation.tree, {
    Property({ key, value }) {
      const isCounter =
        value.type === "CallExpression" && /\bcounter\)?\(\)/.test(compilation.code.slice(value.start, value.end));
      if (isCounter && key.type === "Identifier") counters.add(key.name);
    },
  });
  if (counters.size === 0) return;
  compilation.edit((text) =>
    simple(compilation.tree, {
      ExpressionStatement({ expression }) {
        // Only an owner that is safe to evaluate twice.
        const [, before, owner, name, after] =
          /^(\+\+|--)?([\w$.]+)\.([\w$]+)(\+\+|--| [+-]= \d+)?$/.exec(
            compilation.code.slice(expression.start, expression.end),
          ) ?? [];
        const change = before ?? after;
        if (!change || !counters.has(name) || owner.startsWith("super")) return;
        const amount = change.trim()[0] + (/\d+/.exec(change)?.[0] ?? 1);
        wrap(text, expression, `${compilation.helper("$count")}(${owner}, "${name}", ${amount}) || (`, ")");
      },
    }),
  );
}

/** The variable that a declaration or an assignment gives its value to. */
export function variableOf(holder: AnyNode): Identifier | undefined {
  const target =
    holder.type === "VariableDeclarator" ? holder.id : holder.type === "AssignmentExpression" && holder.left;
  return target && target.type === "Identifier" ? target : undefined;
}

/** Gives a class back its name where the bundler has made it `_Hero` or `Hero2`. */
export function keepClassNames(compilation: Compilation): void {
  compilation.edit((text) =>
    ancestor(compilation.tree, {
      ClassExpression({ id, body }, _, ancestors) {
        const variable = variableOf(ancestors[ancestors.length - 2]);
        const value = variable && compilation.nameOf(variable);
        if (value && value !== (id ?? variable).name)
          text.appendLeft(
            body.start + 1,
            ` static { Object.defineProperty(this, "name", ${JSON.stringify({ value })}); }`,
          );
      },
    }),
  );
}

/** Whether a node is the bundler's call that wraps the code of one file. */
export const isModuleWrapper = (node: AnyNode | undefined): boolean =>
  node?.type === "CallExpression" && node.callee.type === "Identifier" && /^__(esm|commonJS)$/.test(node.callee.name);

/** The bundler names each module by its path, which a published game must not reveal. */
export function dropPaths(compilation: Compilation): void {
  compilation.edit((text) =>
    simple(compilation.tree, {
      CallExpression(call) {
        if (!isModuleWrapper(call)) return;
        const [modules] = call.arguments;
        const [module] = modules.type === "ObjectExpression" ? modules.properties : [];
        if (module?.type === "Property") text.update(module.key.start, module.key.end, "run");
      },
    }),
  );
}
