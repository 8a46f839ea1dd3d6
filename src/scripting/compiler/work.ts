// The pass that lets endless loops and recursion be stopped. The runtime is src/tree/nodes/work-budget.ts.

import type { AnyNode, Function as FunctionNode, Statement, TryStatement } from "acorn";
import { ancestor } from "acorn-walk";
import type MagicString from "magic-string";
import type { Compilation } from "./compilation.ts";
import { wrap } from "./edits.ts";
import { isCallable } from "./scopes.ts";

/** Makes loops count their iterations and functions their calls, in the code that `isGuarded` picks. */
export function guardWork(compilation: Compilation, isGuarded: (ancestors: AnyNode[]) => boolean = () => true): void {
  compilation.edit((text) => {
    const budget = (): string => compilation.helper("$loop");
    // A function that calls nothing cannot recurse, and stays as fast as it was.
    const callers = new Set<AnyNode | undefined>();
    const call = (_call: AnyNode, _: unknown, ancestors: AnyNode[]): void =>
      void callers.add(ancestors.findLast(isCallable));

    const loop = ({ body }: { body: Statement }, _: unknown, ancestors: AnyNode[]): void => {
      if (!isGuarded(ancestors)) return;
      // The guard stands before the body, where an error's place is the loop's own line.
      wrap(text, body, `{ ${budget()}.round($$began); `, " }");
      let outermost = ancestors.length - 1;
      while (ancestors[outermost - 1].type === "LabeledStatement") outermost--;
      wrap(text, ancestors[outermost], `{ const $$began = ${budget()}.begin(); `, " }");
    };

    const callable = (node: FunctionNode, _: unknown, ancestors: AnyNode[]): void => {
      if (!callers.has(node as AnyNode) || !isGuarded(ancestors)) return;
      if (node.expression) wrap(text, node.body, `(${budget()}.call(), `, ")");
      else text.appendLeft(node.body.start + 1, ` ${budget()}.call();`);
    };

    const attempt = (node: TryStatement, _: unknown, ancestors: AnyNode[]): void => {
      if (isGuarded(ancestors)) passOverflow(text, node, budget());
    };

    ancestor(compilation.tree, {
      WhileStatement: loop,
      DoWhileStatement: loop,
      ForStatement: loop,
      ForInStatement: loop,
      ForOfStatement: loop,
      CallExpression: call,
      NewExpression: call,
      Function: callable,
      TryStatement: attempt,
    });
  });
}

/** Where the stack ends differs between machines, so neither a `catch` nor a `finally` runs once it has overflowed. */
function passOverflow(text: MagicString, node: TryStatement, budget: string): void {
  const { block, handler, finalizer } = node;
  const passOn = (name: string): string => `if (${budget}.isOverflow(${name})) throw ${name};`;
  if (handler?.param?.type === "Identifier") text.appendLeft(handler.body.start + 1, ` ${passOn(handler.param.name)}`);
  else if (handler) {
    const { param, body } = handler;
    text.update(
      handler.start,
      (param ?? body).start,
      `catch ($$thrown) { ${passOn("$$thrown")} ${param ? "let " : ""}`,
    );
    if (param) text.update(param.end, body.start, " = $$thrown; ");
    text.appendLeft(body.end, " }");
  }
  if (!finalizer) return;
  const tried = { start: block.start, end: (handler ?? block).end };
  if (handler) wrap(text, tried, "{ try ", " }");
  // The flag is set first, since the call may overflow too.
  const note = `$$isOver = true; $$isOver = ${budget}.isOverflow($$thrown);`;
  text.appendLeft(tried.end, ` catch ($$thrown) { ${note} throw $$thrown; }`);
  wrap(text, finalizer, "{ if (!$$isOver) ", " }");
  wrap(text, node, "{ let $$isOver = false; ", " }");
}

/** Whether code lies in a class with a base or in a system, and so may run in a game. */
export const isInScriptOrSystem = (ancestors: AnyNode[]): boolean =>
  ancestors.some((node) =>
    node.type === "CallExpression"
      ? node.callee.type === "Identifier" && node.callee.name === "defineSystem"
      : "superClass" in node && node.superClass,
  );
