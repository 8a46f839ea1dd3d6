import type {
  AnyNode,
  BlockStatement,
  ForInStatement,
  ForOfStatement,
  ForStatement,
  SwitchStatement,
  VariableDeclaration,
} from "acorn";
import { propertyName } from "../scopes.ts";
import { branching, decided, expression, misplaced } from "./expressions.ts";
import { AT, FRAME, type Machine } from "./machine.ts";
import { tryStatement } from "./try.ts";
import { functionsNamedBy, jumping, type Live, letsOf, plus, readsOf } from "./variables.ts";

const LOOPS = `${FRAME}.loops`;

/** Rewrites a statement so that resuming at an await inside it jumps straight there. */
function statement(machine: Machine, node: AnyNode | null | undefined, live: Live): void {
  if (!node || !machine.waits(node)) return;
  switch (node.type) {
    case "BlockStatement":
      block(machine, node, live);
      break;
    case "ExpressionStatement":
      expression(machine, node.expression, live);
      break;
    case "ReturnStatement":
    case "ThrowStatement":
      expression(machine, node.argument, { ...live, next: [] });
      break;
    case "VariableDeclaration":
      declaration(machine, node, live);
      break;
    case "IfStatement":
      branching(machine, node, live);
      statement(machine, node.consequent, live);
      statement(machine, node.alternate, live);
      break;
    case "LabeledStatement":
      statement(machine, node.body, jumping(live));
      break;
    case "WhileStatement": {
      const inside = jumping(live, readsOf(node));
      decided(machine, node.test, "true", inside);
      statement(machine, node.body, inside);
      break;
    }
    case "DoWhileStatement": {
      const inside = jumping(live, readsOf(node));
      skippable(machine, node.body, inside);
      expression(machine, node.test, inside);
      break;
    }
    case "ForStatement":
      countingLoop(machine, node, live);
      break;
    case "ForOfStatement":
    case "ForInStatement":
      eachLoop(machine, node, live);
      break;
    case "SwitchStatement":
      switchStatement(machine, node, live);
      break;
    case "TryStatement":
      tryStatement(machine, node, live, (part, inside) => block(machine, part, inside));
      break;
    default:
      throw misplaced(node);
  }
}

export function block(machine: Machine, node: BlockStatement, live: Live): void {
  if (machine.waits(node)) machine.text.appendLeft(node.start + 1, ` ${sequence(machine, node.body, live)}`);
}

/** Rewrites a statement that is skipped when resuming at a later await. */
function skippable(machine: Machine, node: AnyNode, live: Live): void {
  if (node.type === "VariableDeclaration") declaration(machine, node, live);
  else statement(machine, node, live);
  machine.wrap(node, `if (!(${machine.isPast(node)})) { `, " }");
}

/** Rewrites the statements of one scope, and returns the declaration to put before them. */
function sequence(machine: Machine, statements: readonly AnyNode[], outer: Live): string {
  const last = statements.findLastIndex((each) => machine.waits(each));
  const functions = new Map(statements.map((each) => [each, functionsNamedBy(each, statements)]));
  for (const [each, names] of functions) for (const name of names) machine.functions.set(name, readsOf(each));
  const runs = (each: AnyNode): boolean => functions.get(each)?.length === 0 || machine.waits(each);
  const early = statements.slice(0, last + 1).filter(runs);
  // A class reads its base as it is made.
  const classes = statements.slice(0, last).filter(({ type }) => type === "ClassDeclaration");
  const restore = machine.inScope("let", early.flatMap(letsOf), outer, (inside) => {
    let live: Live = { ...inside, always: [...inside.always, ...readsOf(...classes)] };
    for (const each of statements.toReversed()) {
      if (early.includes(each)) skippable(machine, each, live);
      if (each.type === "ReturnStatement" || each.type === "ThrowStatement") live = { ...live, next: [] };
      if (runs(each)) live = plus(live, readsOf(each));
    }
  });
  for (const name of [...functions.values()].flat()) machine.functions.delete(name);
  return restore;
}

/** Its scope has declared the variables, so a declaration becomes assignments: `let a = 1, b` becomes `(a = 1), (b)`. */
function declaration(machine: Machine, { start, declarations }: VariableDeclaration, live: Live): void {
  machine.text.update(start, declarations[0].start, "");
  for (const [index, declarator] of declarations.entries()) {
    if (machine.waits(declarator.id)) throw misplaced(declarator.id);
    expression(machine, declarator.init, plus(live, readsOf(declarator.id, ...declarations.slice(index + 1))));
    machine.wrap(declarator, index < declarations.length - 1 ? `${machine.isPast(declarator)} || (` : "(", ")");
  }
}

function countingLoop(machine: Machine, node: ForStatement, outer: Live): void {
  const { init, test, update, body } = node;
  const declared = letsOf(init);
  const restore = machine.inScope("let", declared, outer, (live) => {
    const inside = jumping(live, readsOf(test, update, body));
    if (init?.type === "VariableDeclaration") declaration(machine, init, inside);
    else expression(machine, init, inside);
    if (init) machine.wrap(init, `${machine.isPast(init)} || (`, ")");
    if (test) decided(machine, test, "true", inside);
    expression(machine, update, inside);
    statement(machine, body, inside);
    if (update && machine.waits(update)) machine.wrap(body, `if (!${AT} || ${machine.isPast(update)}) { `, " }");
  });
  // Declared in the loop's head, so that each iteration still has its own variables.
  if (init && declared.length > 0) machine.wrap(init, `${restore.slice(0, -1)}, {} = [`, "]");
}

/** Rewrites the loop to count with an index, for src/tree/waiting/loops.ts. */
function eachLoop(machine: Machine, node: ForOfStatement | ForInStatement, live: Live): void {
  const { left, right, body } = node;
  if (machine.waits(left)) throw misplaced(left);
  const [subject, part] = machine.waits(body) ? subjectOf(node) : [right];
  expression(machine, subject, plus(live, readsOf(left, body)));
  if (!machine.waits(body)) return;
  const [items, index] = [machine.temporary(), machine.temporary()];
  const again = jumping(live, [items, index, ...readsOf(left, body)]);
  const restore = machine.inScope("let", letsOf(left), again, (inside) => statement(machine, body, inside));
  const target = machine.source(left.type === "VariableDeclaration" ? left.declarations[0].id : left);
  const { text } = machine;
  const keyword = text.original.indexOf(node.type === "ForOfStatement" ? "of" : "in", left.end);
  text.update(left.start, keyword + 2, `${machine.isPast(right)} || (${index} = 0, ${items} = ${LOOPS}.begin((`);
  if (subject !== right) text.remove(text.original.lastIndexOf(".", right.end - 1), right.end);
  const closing = text.original.lastIndexOf(")", body.start - 1);
  const goesOn = `${AT} || ${LOOPS}.has(${items}, ${index})`;
  text.update(closing, closing + 1, `)${part ? `, "${part}"` : ""})); ${goesOn}; ${index}++)`);
  machine.wrap(body, `{ ${restore} if (!${AT}) (${target} = ${items}.at(${index})); `, " }");
}

/** What a loop runs over, and which part of it. An iterator does not tell its array, so `a.entries()` gives `a`. */
function subjectOf({ type, right }: ForOfStatement | ForInStatement): [subject: AnyNode, part?: string] {
  if (type === "ForInStatement") return [right, "in"];
  if (right.type !== "CallExpression" || right.arguments.length > 0) return [right];
  const { callee } = right;
  if (callee.type !== "MemberExpression" || callee.computed || callee.object.type === "Super") return [right];
  const part = propertyName(callee);
  return part === "keys" || part === "values" || part === "entries" ? [callee.object, part] : [right];
}

/** When resuming, it enters by an extra first case, and falls through to the await. */
function switchStatement(machine: Machine, node: SwitchStatement, live: Live): void {
  const { discriminant, cases } = node;
  const waiting = cases.find(({ test }) => machine.waits(test));
  if (waiting) throw misplaced(waiting);
  decided(machine, discriminant, "0", plus(live, readsOf(...cases)));
  if (!cases.some((each) => machine.waits(each))) return;
  const statements = cases.flatMap(({ consequent }) => consequent);
  const restore = sequence(machine, statements, jumping(live));
  machine.wrap(cases[0], `case ${AT} ? 0 : NaN: `);
  machine.wrap(node, `{ ${restore} `, " }");
}
