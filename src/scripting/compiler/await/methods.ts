// Compiles each async method into a state machine that can be suspended at an await and resumed there. The method keeps
// its statements, loops and line numbers. At an await, it passes its live variables to its frame, which throws to
// unwind it. To resume, it is called again from the top with `frame.at` set to that await's number: each scope restores
// its variables, and the code that has already run is skipped. The runtime is src/tree/waiting/frame.ts.

import type { AnyNode, Class, FunctionExpression, MethodDefinition } from "acorn";
import { ancestor } from "acorn-walk";
import type MagicString from "magic-string";
import type { Compilation } from "../compilation.ts";
import { variableOf } from "../edits.ts";
import { fingerprint } from "./fingerprint.ts";
import { FRAME, Machine, Unsupported } from "./machine.ts";
import { block } from "./statements.ts";
import { NOTHING_LIVE, namesDeclaredBy, varsOf } from "./variables.ts";

/** With `keepsPlain`, a method of a class that turns out not to be a script still runs as ordinary JavaScript. */
export function compileAsyncMethods(compilation: Compilation, { keepsPlain = false } = {}): void {
  if (!compilation.code.includes("async")) return;
  compilation.edit((text) =>
    ancestor(compilation.tree, {
      MethodDefinition(method, _, ancestors) {
        const [holder, owner] = ancestors.slice(-4) as [AnyNode, Class & AnyNode];
        const { async, generator } = method.value;
        if (!async || generator || method.static || !owner.superClass) return;
        if (compilation.originOf(method)?.source.isLibrary) return;
        const className = variableOf(holder) ?? owner.id;
        const name = `${className ? compilation.nameOf(className) : ""}.${nameOf(method, compilation)}`;
        try {
          // A failure halfway would leave half of the edits.
          if (keepsPlain) compileMethod(compilation, text.clone(), method, name, keepsPlain);
          compileMethod(compilation, text, method, name, keepsPlain);
        } catch (error) {
          if (!(error instanceof Unsupported)) throw error;
          if (!keepsPlain) compilation.report(error.node, error.message);
        }
      },
    }),
  );
}

const nameOf = ({ key }: MethodDefinition, { code }: Compilation): string => code.slice(key.start, key.end);

/** `async flee(a) {…}` becomes `flee(...args) { return $async(…) }` and the machine, `"Hero.flee#1a2b"(frame) {…}`. */
function compileMethod(
  compilation: Compilation,
  text: MagicString,
  method: MethodDefinition,
  name: string,
  keepsPlain: boolean,
): void {
  const { value, start } = method;
  const key = JSON.stringify(`${name}#${fingerprint(value, compilation)}`);
  const machine = new Machine(compilation, text, value);
  const variables = [...value.params.flatMap(namesDeclaredBy), ...varsOf(value.body)];
  const restore = machine.inScope("var", variables, NOTHING_LIVE, (live) => block(machine, value.body, live));
  const head = compilation.code.slice(start + "async".length, value.start);
  const plain = keepsPlain ? `, ${asArrow(value, compilation)}` : "";
  const entry = `${head}(...$$args) { return ${compilation.helper("$async")}(this, ${key}, $$args${plain}); }`;
  text.update(
    start,
    value.start + 1,
    `${entry} ${key}(${FRAME}) { ${restore} ${machine.temporaries} if (!${FRAME}.at) [`,
  );
  text.update(compilation.code.lastIndexOf(")", value.body.start), value.body.start, `] = ${FRAME}.args; `);
  text.appendLeft(value.body.end, " }");
}

function asArrow({ start, body }: FunctionExpression, { code }: Compilation): string {
  return `async ${code.slice(start, body.start)} => ${code.slice(body.start, body.end)}`;
}
