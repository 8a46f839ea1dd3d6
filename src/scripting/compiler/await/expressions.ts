import type { AnyNode, AssignmentExpression, MemberExpression } from "acorn";
import { type Machine, Unsupported } from "./machine.ts";
import { isFunction, type Live, plus, readsOf } from "./variables.ts";

/** For each operator, a left operand that makes it evaluate its right operand. */
const GOES_ON: Readonly<Record<string, string>> = { "&&": "true", "||": "false", "??": "null" };

export const misplaced = (node: AnyNode): Unsupported =>
  new Unsupported(node, "await cannot stand here; await into a variable on the line before, and use that");

/** Rewrites an expression so that resuming at an await inside it evaluates nothing twice. */
export function expression(machine: Machine, node: AnyNode | null | undefined, live: Live): void {
  if (!node || !machine.waits(node)) return;
  switch (node.type) {
    case "AwaitExpression":
      expression(machine, node.argument, live);
      machine.suspend(node, live);
      break;
    case "LogicalExpression":
      decided(machine, node.left, GOES_ON[node.operator], plus(live, readsOf(node.right)));
      expression(machine, node.right, live);
      break;
    case "ConditionalExpression":
      branching(machine, node, live);
      expression(machine, node.consequent, live);
      expression(machine, node.alternate, live);
      break;
    case "SequenceExpression":
      for (const [index, part] of node.expressions.entries()) {
        const rest = node.expressions.slice(index + 1);
        if (rest.some((later) => machine.waits(later))) decided(machine, part, "0", plus(live, readsOf(...rest)));
        else expression(machine, part, plus(live, readsOf(...rest)));
      }
      break;
    case "AssignmentExpression":
      assignment(machine, node, live);
      break;
    default:
      inOrder(machine, operandsOf(node), live);
  }
}

/** Rewrites an expression to give `value`, without being evaluated, when resuming at a later await. */
export function decided(machine: Machine, node: AnyNode, value: string, live: Live): void {
  expression(machine, node, live);
  machine.wrap(node, `(${machine.isPast(node)} ? ${value} : (`, "))");
}

/** Rewrites the test of an `if` or a `? :`. */
export function branching(
  machine: Machine,
  { test, consequent, alternate }: { test: AnyNode; consequent: AnyNode; alternate?: AnyNode | null },
  live: Live,
): void {
  decided(machine, test, `!(${machine.isPast(consequent)})`, plus(live, readsOf(consequent, alternate)));
}

/** A part of an expression, and how its value is saved. */
interface Operand {
  readonly node: AnyNode;
  /** Code to wrap it in, which spreads it or converts it to text before the await, as the whole expression would. */
  readonly taken?: readonly [string, string];
  /** The property whose value it is by shorthand. */
  readonly key?: string;
  /** The access that it is the object of. */
  readonly member?: MemberExpression;
}

function operandsOf(node: AnyNode): Operand[] {
  switch (node.type) {
    case "BinaryExpression":
      return [node.left, node.right].flatMap(plain);
    case "UnaryExpression":
    case "UpdateExpression":
      return plain(node.argument);
    case "ChainExpression":
      return plain(node.expression);
    case "ArrayExpression":
      return node.elements.flatMap(plain);
    case "MemberExpression":
      return [{ node: node.object, member: node }, ...(node.computed ? plain(node.property) : [])];
    case "CallExpression":
    case "NewExpression":
      return [...reference(node.callee), ...node.arguments.flatMap(plain)];
    case "TaggedTemplateExpression":
      return [...reference(node.tag), ...node.quasi.expressions.flatMap(plain)];
    case "TemplateLiteral":
      return node.expressions.map((part) => ({ node: part, taken: ["`${", "}`"] }));
    case "ObjectExpression":
      return node.properties.flatMap((part): Operand[] => {
        if (part.type === "SpreadElement") return [{ node: part.argument, taken: ["{ ...", " }"] }];
        const key = part.shorthand && part.key.type === "Identifier" ? part.key.name : undefined;
        return [...(part.computed ? plain(part.key) : []), { node: part.value, key }];
      });
    default:
      throw misplaced(node);
  }
}

function plain(node: AnyNode | null): Operand[] {
  if (!node) return [];
  return [node.type === "SpreadElement" ? { node: node.argument, taken: ["[...", "]"] } : { node }];
}

/** For a method call or a property assignment, the object and the key are saved, and not the value. */
const reference = (node: AnyNode): Operand[] => (node.type === "MemberExpression" ? operandsOf(node) : plain(node));

/** Saves each operand that comes before an await. Returns code for the value of each. */
function inOrder(machine: Machine, operands: readonly Operand[], outer: Live): string[] {
  const last = operands.findLastIndex(({ node }) => machine.waits(node));
  let live = outer;
  return operands.map(({ node, taken = ["(", ")"], key, member }, index) => {
    expression(machine, node, plus(live, readsOf(...operands.slice(index + 1).map((later) => later.node))));
    if (index >= last || isConstant(machine, node)) {
      if (index < last) live = plus(live, readsOf(node));
      return machine.source(node);
    }
    const kept = machine.temporary();
    // The brackets end an optional chain, so what follows them begins it again.
    const goesOn = member && !member.optional && isOptional(node) ? (member.computed ? "?." : "?") : "";
    machine.wrap(
      node,
      `${key ? `${key}: ` : ""}(${machine.isPast(node)} ? ${kept} : ${kept} = ${taken[0]}`,
      `${taken[1]})${goesOn}`,
    );
    live = plus(live, [kept]);
    return kept;
  });
}

export function isOptional(node: AnyNode): boolean {
  if (node.type === "MemberExpression") return node.optional || isOptional(node.object);
  return node.type === "CallExpression" && (node.optional || isOptional(node.callee));
}

/** Whether evaluating it again gives the same value. Everything outside the method and the world is read-only. */
function isConstant(machine: Machine, node: AnyNode): boolean {
  switch (node.type) {
    case "Literal":
    case "ThisExpression":
    case "Super":
      return true;
    case "Identifier":
      return !machine.isLocal(node.name);
    case "MemberExpression":
      return (
        !["ThisExpression", "Super"].includes(node.object.type) &&
        operandsOf(node).every((part) => isConstant(machine, part.node))
      );
    case "SequenceExpression":
      return node.expressions.every((part) => isConstant(machine, part));
    default:
      return isFunction(node);
  }
}

function assignment(machine: Machine, { left, operator, right }: AssignmentExpression, live: Live): void {
  if (left.type !== "MemberExpression" && machine.waits(left)) throw misplaced(left);
  const target = left.type === "MemberExpression" ? operandsOf(left) : [];
  if (operator === "=" || !machine.waits(right)) {
    const isPattern = left.type !== "MemberExpression";
    inOrder(machine, [...target, { node: right }], isPattern ? plus(live, readsOf(left)) : live);
    return;
  }
  // `a.b += await c` reads `a.b` before it waits, so it becomes `a.b = kept + await c`.
  const verb = operator.slice(0, -1);
  const old = verb in GOES_ON ? undefined : machine.temporary();
  const [object, key] = inOrder(machine, [...target, { node: right }], plus(live, old ? [old] : []));
  let again = machine.source(left);
  if (left.type === "MemberExpression")
    again = left.computed ? `${object}[${key}]` : `${object}.${machine.source(left.property)}`;
  const sign = machine.text.original.indexOf(operator, left.end);
  const past = machine.isPast(left);
  machine.text.update(
    sign,
    sign + operator.length,
    old ? `= (${past} ? ${old} : ${old} = ${again}) ${verb}` : `)) ${verb} (${again} =`,
  );
  if (old) machine.wrap(right, "(", ")");
  else {
    machine.wrap(left, `((${past} ? ${GOES_ON[verb]} : (`);
    machine.wrap(right, "", "))");
  }
}
