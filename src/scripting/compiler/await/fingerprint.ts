import { type AnyNode, tokenizer, tokTypes } from "acorn";
import type { Draft } from "../draft.ts";

/** Changes with a method's code, but not with its comments, its layout, or the bundler's `import_gridot2.hurt` for `hurt`. */
export function fingerprint({ start, end }: AnyNode, draft: Draft): string {
  const code = draft.code.slice(start, end).replace(/\(0, import_\w+\.([\w$]+)\)|\bimport_\w+\./g, "$1");
  let hash = 0;
  for (const token of tokenizer(code, { ecmaVersion: "latest" })) {
    const word = code.slice(token.start, token.end);
    const isVariable = token.type === tokTypes.name && code[token.start - 1] !== ".";
    for (const character of `${isVariable ? word.replace(/^_|\d+$/g, "") : word} `)
      hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}
