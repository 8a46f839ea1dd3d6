import type { AnyNode, AwaitExpression, FunctionExpression, Identifier } from "acorn";
import { base, recursive } from "acorn-walk";
import type MagicString from "magic-string";
import type { Compilation } from "../compilation.ts";
import { wrap } from "../edits.ts";
import type { Live } from "./variables.ts";

export const FRAME = "$$frame";
/** The number of the await at which the method is resuming, or 0 while it runs normally. */
export const AT = `${FRAME}.at`;

/** Syntax around an await that the compiler cannot make resumable. */
export class Unsupported extends Error {
  constructor(
    readonly node: AnyNode,
    message: string,
  ) {
    super(message);
  }
}

interface Variable {
  /** What saves and messages call it. */
  readonly key: string;
  /** Before this offset in the code, it has no value. */
  readonly from: number;
}

/** One async method while it is rewritten: its awaits, and the variables in scope. */
export class Machine {
  /** What each local function in scope reads. */
  readonly functions = new Map<string, readonly string[]>();
  private readonly awaits: AwaitExpression[] = [];
  private readonly variables = new Map<string, Variable>();
  private readonly temporaryNames: string[] = [];

  constructor(
    private readonly compilation: Compilation,
    readonly text: MagicString,
    method: FunctionExpression,
  ) {
    for (const part of [...method.params, method.body]) this.findAwaits(part);
    // That is the order in which they run, but for one in a loop's `i++`.
    this.awaits.sort((a, b) => a.end - b.end);
  }

  /** Code that declares all the temporaries. */
  get temporaries(): string {
    return this.restoring("var", this.temporaryNames);
  }

  waits(node: AnyNode | null | undefined): boolean {
    return !!node && this.awaits.some(({ start, end }) => start >= node.start && end <= node.end);
  }

  /** Code that tests whether the method is resuming at an await after `node`. */
  isPast(node: AnyNode): string {
    return `${AT} > ${this.awaits.filter(({ end }) => end <= node.end).length}`;
  }

  isLocal(name: string): boolean {
    return this.variables.has(name);
  }

  source({ start, end }: AnyNode): string {
    return this.compilation.code.slice(start, end);
  }

  wrap(node: AnyNode, before: string, after = ""): void {
    wrap(this.text, node, before, after);
  }

  /** A new variable for a value that the code holds without naming it. */
  temporary(): string {
    const name = `$$${this.temporaryNames.length + 1}`;
    this.temporaryNames.push(name);
    this.variables.set(name, { key: `#${this.temporaryNames.length}`, from: 0 });
    return name;
  }

  /** Runs `rewrite` with more variables in scope. Returns a declaration that restores their saved values. */
  inScope(kind: "let" | "var", declared: readonly Identifier[], outer: Live, rewrite: (live: Live) => void): string {
    const names: string[] = [];
    for (const identifier of declared) {
      if (this.isLocal(identifier.name)) continue;
      let key = this.compilation.nameOf(identifier);
      while ([...this.variables.values()].some((variable) => variable.key === key)) key += "'";
      this.variables.set(identifier.name, { key, from: kind === "let" ? identifier.start : 0 });
      names.push(identifier.name);
    }
    // What follows the scope may read another variable of the same name.
    const isOuter = (name: string): boolean => !names.includes(name);
    rewrite({ next: outer.next.filter(isOuter), always: outer.always.filter(isOuter) });
    const declaration = this.restoring(kind, names);
    for (const name of names) this.variables.delete(name);
    return declaration;
  }

  /** Rewrites an await, whose argument has been rewritten already. */
  suspend(node: AwaitExpression, { next, always }: Live): void {
    const needed = new Set([...next, ...always]);
    for (const name of needed) for (const read of this.functions.get(name) ?? []) needed.add(read);
    const kept = [...this.variables].flatMap(([name, { from }]) => (needed.has(name) && from < node.start ? name : []));
    const number = this.awaits.indexOf(node) + 1;
    const { argument, start } = node;
    const named = argument.type === "Identifier" ? `, ${JSON.stringify(this.compilation.nameOf(argument))}` : "";
    this.text.update(
      start,
      start + "await".length,
      `${AT} === ${number} ? ${FRAME}.resume() : ${FRAME}.wait(${number},`,
    );
    this.wrap(node, "(", `, ${this.record(kept)}${named}))`);
  }

  private restoring(kind: string, names: readonly string[]): string {
    return `${kind} ${this.record(names)} = ${FRAME}.saved;`;
  }

  /** Code that is valid both as an object literal and as a pattern. */
  private record(names: readonly string[]): string {
    return `{ ${names.map((name) => `${JSON.stringify(this.variables.get(name)?.key)}: ${name}`).join(", ")} }`;
  }

  private findAwaits(root: AnyNode): void {
    recursive(root, false, {
      Function(node, _, visit) {
        if (node.type === "ArrowFunctionExpression") visit(node.body, true);
      },
      Identifier(node) {
        if (node.name === "arguments") throw new Unsupported(node, 'an async method has no "arguments"; write ...args');
      },
      ForOfStatement(node, isNested, visit) {
        if (node.await && !isNested)
          throw new Unsupported(node, "a game has no promises for a for await to go through");
        base.ForOfStatement?.(node, isNested, visit);
      },
      AwaitExpression: (node, isNested, visit) => {
        visit(node.argument, isNested);
        if (!isNested) this.awaits.push(node);
      },
    });
  }
}
