// The pass that keeps scripts from holding state outside the world, and from depending on the machine. It lets
// src/tree/constants/ find all that outlives a tick, and guards the writes that freezing cannot stop.

import type { AnyNode, CallExpression, Identifier, MemberExpression } from "acorn";
import { ancestor } from "acorn-walk";
import type MagicString from "magic-string";
import { isOptional } from "./await/expressions.ts";
import type { Compilation } from "./compilation.ts";
import { wrap } from "./edits.ts";
import { isCallable, isFreshValue, propertyName, Scopes, type Variable } from "./scopes.ts";

const RUNTIME = "$$runtime";
const COLLECTING = `${RUNTIME}.running.constants`;

const SCOPES = [
  "Program",
  "Function",
  "BlockStatement",
  "StaticBlock",
  "CatchClause",
  "ForStatement",
  "ForInStatement",
  "ForOfStatement",
];

/** The methods that change an array or a typed array. */
const MUTATOR = /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set)$/;
/** The functions that change their first argument. */
const WRITER =
  /^(Object|Reflect)\.(assign|set|definePropert(y|ies)|deleteProperty)$|(push|pop|shift|splice|sort|reverse|fill|copyWithin)\.(call|apply|bind)$/i;
/** Where each method takes a locale, which otherwise would be the machine's. */
const LOCALE_ARGUMENT = new Map([
  ["localeCompare", 1],
  ["toLocaleString", 0],
  ["toLocaleLowerCase", 0],
  ["toLocaleUpperCase", 0],
]);
const LOCALE = '"en-US"';

export function guardState(compilation: Compilation): void {
  compilation.edit((text) => new Guards(compilation, text).insert());
}

/** What goes at the start of a function or a block. */
interface Prologue {
  /** The variable that holds what `running.constants` was as the function began. */
  collector?: string;
  /** The variables that inner functions capture, as code, with the names that they go by. */
  readonly captured: Map<string, string>;
}

class Guards {
  private readonly scopes = new Scopes();
  private readonly prologues = new Map<AnyNode, Prologue>();
  /** The checks that go before each assignment. They wait until its value has been edited, so as to enclose that. */
  private readonly checks = new Map<AnyNode, string>();
  private collectors = 0;

  constructor(
    private readonly compilation: Compilation,
    private readonly text: MagicString,
  ) {}

  insert(): void {
    const variable = (node: AnyNode, _: unknown, ancestors: AnyNode[]): void =>
      this.variable(node as Identifier, ancestors);
    // The walk visits a node after its parts, so a scope's captured variables are all known by then.
    const scope = (node: AnyNode): void => this.insertPrologue(node);
    const visitors = {
      ...Object.fromEntries(SCOPES.map((type) => [type, scope])),
      Identifier: variable,
      VariablePattern: variable,
      Expression: (node: AnyNode) => this.insertChecks(node),
      ThisExpression: (_node: AnyNode, _: unknown, ancestors: AnyNode[]) => this.thisExpression(ancestors),
      MemberExpression: (node: MemberExpression, _: unknown, ancestors: AnyNode[]) => this.member(node, ancestors),
      CallExpression: (node: CallExpression) => this.call(node),
    };
    ancestor(this.compilation.tree, visitors);
  }

  /** A variable outlives a tick only if a function other than its own uses it. */
  private variable(node: Identifier, ancestors: AnyNode[]): void {
    const variable = this.scopes.resolve(node.name, ancestors);
    if (!variable || variable.declaration === node || !isCaptured(variable, ancestors)) return;
    const { declaration, scope } = variable;
    const { captured } = this.prologueOf(scope);
    if (!captured.has(node.name)) captured.set(node.name, this.nameOf(variable));

    const assignment = assignmentTo(node, ancestors);
    // The bundler's own helpers come from no file, and keep no game's state.
    if (!assignment || !this.compilation.originOf(node)) return;
    const owner = ancestors.slice(0, ancestors.indexOf(scope) + 1).findLast(isCallable) as AnyNode;
    // A parameter's default cannot see the prologue.
    if ("params" in owner && node.start < owner.body.start) return;
    const prologue = this.prologueOf(owner);
    prologue.collector ??= `$$constants${++this.collectors}`;
    const name = JSON.stringify(this.compilation.nameOf(declaration));
    const check = `${RUNTIME}.assign(${prologue.collector}, ${name}), `;
    this.checks.set(assignment, (this.checks.get(assignment) ?? "") + check);
  }

  private insertChecks(expression: AnyNode): void {
    const checks = this.checks.get(expression);
    if (checks) wrap(this.text, expression, `(${checks}`, ")");
  }

  /** An arrow function captures `this` like a variable. */
  private thisExpression(ancestors: AnyNode[]): void {
    const owner = ancestors.findLast((node) => isCallable(node) && node.type !== "ArrowFunctionExpression") as AnyNode;
    if (owner !== ancestors.findLast(isCallable)) this.prologueOf(owner).captured.set("this", "this");
  }

  private member(node: MemberExpression, ancestors: AnyNode[]): void {
    const parent = ancestors[ancestors.length - 2];
    const name = propertyName(node) ?? "";
    const call = parent.type === "CallExpression" && parent.callee === node ? parent : undefined;
    const isWrite = call ? MUTATOR.test(name) : (node.computed || name === "length") && assignmentTo(node, ancestors);
    const helpers = [];
    if (isWrite && !this.isFresh(node.object, ancestors)) helpers.push("writable");
    if (call?.arguments.length && (name === "sort" || name === "toSorted")) helpers.push("sortable");
    if (helpers.length === 0 || node.object.type === "Super") return;
    for (const helper of helpers) this.pass(node.object, helper);
    // Parentheses end an optional chain, so the chain is started again after them.
    if (!node.optional && isOptional(node.object)) this.text.appendLeft(node.object.end, node.computed ? "?." : "?");
  }

  private call({ callee, arguments: args, end }: CallExpression): void {
    const name = propertyName(callee);
    if (name === undefined || args[0]?.type === "SpreadElement") return;
    if (args.length > 0 && name === "bind") this.pass(args[0], "bound");
    if (
      args.length > 0 &&
      WRITER.test(this.compilation.code.slice(Math.max(callee.start, callee.end - 40), callee.end))
    )
      this.pass(args[0], "writable");
    const at = LOCALE_ARGUMENT.get(name);
    if (at === undefined || args[at]?.type === "SpreadElement") return;
    if (args.length > at) wrap(this.text, args[at], "(", `) ?? ${LOCALE}`);
    else if (args.length === at) this.text.appendLeft(end - 1, at > 0 ? `, ${LOCALE}` : LOCALE);
  }

  /** Wraps an expression in a call to one of the runtime's functions. */
  private pass(node: AnyNode, helper: string): void {
    wrap(this.text, node, `${RUNTIME}.${helper}((`, "))");
  }

  /** Whether a value was made in this very call, and so is not a constant. Writes to such arrays cost nothing. */
  private isFresh(node: AnyNode, ancestors: AnyNode[]): boolean {
    const variable = node.type === "Identifier" ? this.scopes.resolve(node.name, ancestors) : undefined;
    return variable ? variable.isFresh && !isCaptured(variable, ancestors) : isFreshValue(node);
  }

  /** A module's variable is named with its file, so that a save finds it in any bundle. */
  private nameOf({ declaration, scope }: Variable): string {
    const origin = scope.type === "Program" ? this.compilation.originOf(declaration) : undefined;
    const name = origin?.name ?? declaration.name;
    return origin && !name.startsWith("import_") ? `${origin.source.name.replace(/.*[/\\]/, "")}:${name}` : name;
  }

  private prologueOf(scope: AnyNode): Prologue {
    const prologue = this.prologues.get(scope) ?? { captured: new Map() };
    this.prologues.set(scope, prologue);
    return prologue;
  }

  private insertPrologue(scope: AnyNode): void {
    if (!this.prologues.has(scope)) return;
    const { collector, captured } = this.prologueOf(scope);
    const { text, compilation } = this;
    const variables = [...captured].map(([code, name]) => `[${JSON.stringify(name)}, () => ${code}]`);
    const prologue =
      (collector ? ` const ${collector} = ${COLLECTING};` : "") +
      (variables.length > 0 ? ` ${COLLECTING}?.capture(${variables.join(", ")});` : "");
    const body = "body" in scope && !Array.isArray(scope.body) ? scope.body : scope;
    if (body.type === "Program") text.appendLeft(body.body[0].end, prologue);
    else if (body.type === "BlockStatement" || body.type === "StaticBlock")
      text.appendLeft(compilation.code.indexOf("{", body.start) + 1, prologue);
    else if (scope.type === "ArrowFunctionExpression")
      text
        .appendLeft(compilation.code.lastIndexOf("=>", body.start) + 2, ` {${prologue} return (`)
        .appendLeft(scope.end, "); }");
    else wrap(text, body, `{${prologue} `, " }");
  }
}

const isCaptured = ({ scope }: Variable, ancestors: readonly AnyNode[]): boolean =>
  ancestors.slice(ancestors.indexOf(scope) + 1).some(isCallable);

/** The expression that writes to `target`, the last of `ancestors`, or that runs just before it is written. */
function assignmentTo(target: AnyNode, ancestors: readonly AnyNode[]): AnyNode | undefined {
  const parent = ancestors[ancestors.length - 2];
  const outer = (): AnyNode | undefined => assignmentTo(parent, ancestors.slice(0, -1));
  switch (parent.type) {
    case "AssignmentExpression":
      return parent.left === target ? parent : undefined;
    case "UpdateExpression":
      return parent;
    case "UnaryExpression":
      return parent.operator === "delete" ? parent : undefined;
    case "ForInStatement":
    case "ForOfStatement":
      return parent.left === target ? parent.right : undefined;
    case "AssignmentPattern":
      return parent.left === target ? outer() : undefined;
    case "ObjectPattern":
      return parent.properties.some((part) => (part.type === "Property" ? part.value : part.argument) === target)
        ? outer()
        : undefined;
    case "ArrayPattern":
    case "RestElement":
      return outer();
    default:
      return undefined;
  }
}
