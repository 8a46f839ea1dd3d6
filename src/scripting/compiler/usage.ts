// Finds the imports and globals that compiled scripts use. The bundler renames variables that shadow others or a global
// in use, so a name is unambiguous.

import type { AnyNode } from "acorn";
import { ancestor, findNodeAt } from "acorn-walk";
import type { Place } from "../../base/errors.ts";
import { REFUSED, REFUSED_AT_TOP } from "../runtime/refused.ts";
import type { Compilation } from "./compilation.ts";
import { isModuleWrapper, variableOf } from "./edits.ts";
import { isCallable, propertyName, Scopes } from "./scopes.ts";

export interface Use {
  readonly name: string;
  readonly place: Place;
}

/** The first use of each name that the code takes from "gridot". The name "*" stands for a use of the whole module. */
export function importsOf(compilation: Compilation): Use[] {
  const modules = new Set<string>();
  const uses = new Map<string, AnyNode>();
  ancestor(compilation.tree, {
    CallExpression(call, _, ancestors) {
      if (compilation.code.slice(call.start, call.end) !== 'require("gridot")') return;
      const holder = ancestors.findLast(({ type }) => type !== "CallExpression") as AnyNode;
      const variable = variableOf(holder);
      if (variable) modules.add(variable.name);
      else uses.set("*", call);
    },
  });
  ancestor(compilation.tree, {
    Identifier(node, _, ancestors) {
      if (!modules.has(node.name)) return;
      const parent = ancestors[ancestors.length - 2];
      const name = propertyName(parent) ?? "*";
      if (!uses.has(name)) uses.set(name, node);
    },
  });
  return [...uses].map(([name, node]) => ({ name, place: compilation.originOf(node)?.place ?? {} }));
}

/** Reports uses of the clock, timers and similar globals in the user's own files, even in a branch that seldom runs. */
export function refuseGlobals(compilation: Compilation): void {
  const scopes = new Scopes();
  const first = new Set(["globalThis", ...Object.keys(REFUSED_AT_TOP).map((use) => use.replace(/\W.*/, ""))]);
  ancestor(compilation.tree, {
    Identifier(node, _, ancestors) {
      if (!first.has(node.name) || scopes.resolve(node.name, ancestors)) return;
      // As in `Date`, `Date.now` and `Date.now()`.
      const uses = [node.name];
      for (let depth = ancestors.length - 1; ; depth--) {
        const [parent, child] = ancestors.slice(depth - 1);
        if (parent.type === "UnaryExpression" && parent.operator === "typeof") return;
        if ("callee" in parent && parent.callee === child && parent.arguments.length === 0)
          uses.push(`${uses.at(-1)}()`);
        if (!propertyName(parent)) break;
        uses.push(`${uses.at(-1)}.${propertyName(parent)}`.replace(/^globalThis\./, ""));
      }
      // A file's code is a method of an object, which is the wrapper's argument.
      const refused = isModuleWrapper(ancestors[ancestors.findLastIndex(isCallable) - 3]) ? REFUSED_AT_TOP : REFUSED;
      const use = uses.find((each) => Object.hasOwn(refused, each));
      if (use && compilation.originOf(node)?.source.isOwn)
        compilation.report(node, `${use.replace("()", "")} ${refused[use]}`);
    },
  });
}

export function usesPowerOperator(compilation: Compilation): boolean {
  const isPower = (_: string, node: AnyNode): boolean => "operator" in node && node.operator.startsWith("**");
  return compilation.code.includes("**") && findNodeAt(compilation.tree, undefined, undefined, isPower) !== undefined;
}
