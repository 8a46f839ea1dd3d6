// What compiled scripts use. The bundler gives no variable the name of an outer one or of a global in use, so a name
// tells what it means.

import type { AnyNode, Identifier, MemberExpression } from "acorn";
import { ancestor, full, simple } from "acorn-walk";
import type { Place } from "../../base/errors.ts";
import type { Draft } from "./draft.ts";
import { variableOf } from "./edits.ts";

export interface Use {
  readonly name: string;
  readonly place: Place;
}

/** A private field evades the freezing of nodes. */
export function refusePrivateFields(draft: Draft): void {
  simple(draft.tree, {
    PropertyDefinition(field) {
      if (field.key.type === "PrivateIdentifier" && draft.originOf(field)?.source.isOwn)
        draft.report(
          field,
          `undo and saves would miss the private field #${field.key.name}; declare it in Script({ … })`,
        );
    },
  });
}

const propertyName = ({ property, computed }: MemberExpression): string | undefined =>
  computed ? undefined : (property as Identifier).name;

/** The first use of each name that the code takes from "gridot". The name "*" stands for a use of the whole module. */
export function importsOf(draft: Draft): Use[] {
  const modules = new Set<string>();
  const uses = new Map<string, AnyNode>();
  ancestor(draft.tree, {
    CallExpression(call, _, ancestors) {
      if (draft.code.slice(call.start, call.end) !== 'require("gridot")') return;
      const holder = ancestors.findLast(({ type }) => type !== "CallExpression") as AnyNode;
      const variable = variableOf(holder);
      if (variable) modules.add(variable.name);
      else uses.set("*", call);
    },
  });
  ancestor(draft.tree, {
    Identifier(node, _, ancestors) {
      if (!modules.has(node.name)) return;
      const parent = ancestors[ancestors.length - 2];
      const name = (parent.type === "MemberExpression" && propertyName(parent)) || "*";
      if (!uses.has(name)) uses.set(name, node);
    },
  });
  return [...uses].map(([name, node]) => ({ name, place: draft.originOf(node)?.place ?? {} }));
}

/** Each use of a global in the user's own files, as `setTimeout`, `Math.random`, or `Date()` for a call with nothing. */
export function globalsOf(draft: Draft): Use[] {
  const declared = new Set<string>();
  full(draft.tree, (node, _, type) => {
    if (type === "VariablePattern") declared.add((node as Identifier).name);
  });
  const uses: Use[] = [];
  ancestor(draft.tree, {
    Identifier(node, _, ancestors) {
      const origin = declared.has(node.name) ? undefined : draft.originOf(node);
      if (!origin?.source.isOwn) return;
      let name = node.name;
      for (let depth = ancestors.length - 1; ; depth--) {
        const [parent, child] = ancestors.slice(depth - 1);
        if ("callee" in parent && parent.callee === child && parent.arguments.length === 0) name += "()";
        if (parent.type !== "MemberExpression" || parent.computed) break;
        name += `.${propertyName(parent)}`;
      }
      uses.push({ name: name.replace(/^globalThis\./, ""), place: origin.place });
    },
  });
  return uses;
}
