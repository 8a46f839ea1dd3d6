import { type AnyNode, type Identifier, tokenizer } from "acorn";
import { full } from "acorn-walk";
import type { Compilation } from "../compilation.ts";

/** Changes with a method's code, but not with its comments, its layout, or the names that the bundler has given. */
export function fingerprint(method: AnyNode, compilation: Compilation): string {
  const code = withOwnNames(method, compilation).replace(/\(0, import_\w+\.([\w$]+)\)|\bimport_\w+\./g, "$1");
  let hash = 0;
  for (const { start, end } of tokenizer(code, { ecmaVersion: "latest" }))
    for (const character of `${code.slice(start, end)} `) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** The method's code, with `left` where the bundler has written `left2`. */
function withOwnNames(method: AnyNode, compilation: Compilation): string {
  const variables = new Set<Identifier>();
  full(method, (node) => {
    if (node.type === "Identifier" && !node.name.startsWith("import_")) variables.add(node);
  });
  let [code, end] = ["", method.start];
  for (const variable of [...variables].sort((a, b) => a.start - b.start)) {
    code += compilation.code.slice(end, variable.start) + compilation.nameOf(variable);
    end = variable.end;
  }
  return code + compilation.code.slice(end, method.end);
}
