// A method suspends by throwing, so `catch` must rethrow that, and `finally` must not run.

import type { AnyNode, BlockStatement, CatchClause, TryStatement } from "acorn";
import { ancestor, base } from "acorn-walk";
import { misplaced } from "./expressions.ts";
import { AT, FRAME, type Machine } from "./machine.ts";
import { jumping, type Live, namesDeclaredBy, readsOf } from "./variables.ts";

type RewriteBlock = (block: BlockStatement, live: Live) => void;

const LEAVING = `${FRAME}.isLeaving`;
const THROWN = -1;

export function tryStatement(machine: Machine, node: TryStatement, live: Live, rewrite: RewriteBlock): void {
  const { block, handler, finalizer } = node;
  // How the try block ended, and its value. A finally that awaits must complete in the same way afterwards.
  const pending = machine.waits(finalizer) ? [machine.temporary(), machine.temporary()] : [];
  const beforeFinally = finalizer ? jumping(live, [...readsOf(finalizer), ...pending]) : live;
  rewrite(block, jumping(beforeFinally, readsOf(handler)));
  if (handler) {
    if (machine.waits(handler)) machine.wrap(block, `{ if (${machine.isPast(block)}) throw 0; `, " }");
    catchClause(machine, handler, beforeFinally, rewrite);
  }
  if (!finalizer) return;
  rewrite(finalizer, jumping(live, pending));
  machine.wrap(finalizer, `{ if (!${LEAVING}) `, " }");
  if (pending.length > 0) rememberExit(machine, node, pending);
}

function catchClause(machine: Machine, { start, param, body }: CatchClause, live: Live, rewrite: RewriteBlock): void {
  if (param && machine.waits(param)) throw misplaced(param);
  const restore = machine.inScope("let", namesDeclaredBy(param), live, (inside) => rewrite(body, inside));
  const take = param ? `${restore} if (!${AT}) (${machine.source(param)} = $$error);` : "";
  machine.text.update(start, body.start, "catch ($$error) ");
  machine.wrap(body, `{ if (${LEAVING}) throw $$error; ${take} `, " }");
}

/** Numbers each exit from the try and its catch, so that resuming in the finally takes the same exit again. */
function rememberExit(machine: Machine, { block, handler }: TryStatement, [exit, value]: string[]): void {
  const { text } = machine;
  let retake = `if (${exit} === ${THROWN}) throw ${value};`;
  for (const [index, jump] of [block, handler].flatMap(jumpsOutOf).entries()) {
    const mark = `${exit} = ${index + 1}`;
    const argument = jump.type === "ReturnStatement" && jump.argument;
    if (argument) machine.wrap(argument, `(${value} = (`, `), ${mark}, ${value})`);
    else text.appendRight(jump.start, `{ ${mark}; `).prependLeft(jump.end, " }");
    retake += ` if (${exit} === ${index + 1}) ${argument ? `return ${value};` : machine.source(jump)}`;
  }
  const guarded = handler ?? block;
  text.prependRight(block.start, `{ if (${machine.isPast(guarded)}) { ${retake} } else { ${handler ? "try " : ""}`);
  const thrown = `if (!${LEAVING}) ${exit} = ${THROWN}, ${value} = $$error;`;
  text.appendLeft(guarded.end, ` ${exit} = ${value} = undefined; } } catch ($$error) { ${thrown} throw $$error; }`);
}

function jumpsOutOf(root: AnyNode | null | undefined): AnyNode[] {
  const jumps: AnyNode[] = [];
  const note = (jump: AnyNode, _: unknown, ancestors: AnyNode[]): void => {
    if (!ancestors.some((outer) => isTarget(outer, jump))) jumps.push(jump);
  };
  if (root)
    ancestor(
      root,
      { ReturnStatement: note, BreakStatement: note, ContinueStatement: note },
      { ...base, Function() {} },
    );
  return jumps;
}

function isTarget(outer: AnyNode, jump: AnyNode): boolean {
  if (jump.type !== "BreakStatement" && jump.type !== "ContinueStatement") return false;
  if (jump.label) return outer.type === "LabeledStatement" && outer.label.name === jump.label.name;
  return (
    /^(For|While|DoWhile)/.test(outer.type) || (outer.type === "SwitchStatement" && jump.type === "BreakStatement")
  );
}
