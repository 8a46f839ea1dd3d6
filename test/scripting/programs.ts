// Random async methods that always end, and that print as they go.

/** The body of a class. Its `run` is the program; `log`, `later`, `fails`, `box` and `add` are the base's. */
export function randomProgram(random) {
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];
  const choose = (...makers) => pick(makers)();
  // So few names that inner scopes hide outer ones.
  const fresh = ({ own }) => pick(["a", "b", "c", "d", "e"].filter((name) => !own.includes(name))) ?? `v${count++}`;
  let count = 0;

  function value(scope, depth) {
    const inner = () => value(scope, depth - 1);
    const variable = () => pick(scope.mutable) ?? "box.n";
    const place = () =>
      choose(
        variable,
        () => "box.n",
        () => "list[1]",
        () => `list[Math.abs(${inner()}) % 2]`,
        () => "this.total",
      );
    if (depth <= 0)
      return choose(
        () => String(below(9)),
        () => pick([...scope.mutable, ...scope.fixed, "box.n", "list[1]", "this.total"]),
      );
    return choose(
      inner,
      () => `(await this.later(${inner()}))`,
      () => `(await this.later(${inner()}))`,
      () => `(await this.tree.wait(1), ${inner()})`,
      () => `(await super.later(${inner()}))`,
      () => `(await this.atOnce(${inner()}))`,
      () => `this.log(${inner()})`,
      () => `((${inner()} ${pick(["+", "-", "*", "^"])} ${inner()}) % 97)`,
      () => `(${inner()} ${pick(["&&", "||", "??"])} ${inner()})`,
      () => `(${inner()} > 3 ? ${inner()} : ${inner()})`,
      () => `(${place()} ${pick(["=", "+=", "^=", "||=", "&&=", "??="])} ${inner()})`,
      () => `(${place()}++)`,
      () => `(${inner()}, ${inner()}, ${inner()})`,
      () => `this.add(${inner()}, ...[${inner()}, ${inner()}], ${inner()})`,
      () => `this.add(...list, ${inner()})`,
      () => `[${inner()}, ${inner()}][${inner()} & 1]`,
      () => `this.add(...Object.values({ ...box, ${pick(scope.fixed) ?? "k: 1"}, ["k" + ${inner()}]: ${inner()} }))`,
      () => `this.log(\`\${list}:\${${inner()}}\`).length`,
      () => `(-${inner()} | 0)`,
      () => `((${inner()} & 1 ? { list } : null)?.list.indexOf(${inner()}) ?? 7)`,
      () => `list.reduce((sum, item) => sum + item + ${pick(scope.fixed) ?? 1}, ${inner()})`,
      () => `(await this.bump(box), ${inner()})`,
    );
  }

  function block(outer, depth, more = {}) {
    const { own = [], ...rest } = more;
    const scope = { ...outer, ...rest, own: [...own] };
    // A name is hidden in the whole of the block that declares it.
    const declared = Array.from({ length: below(3) }, () => scope.own[scope.own.push(fresh(scope)) - 1]);
    scope.mutable = scope.mutable.filter((name) => !scope.own.includes(name));
    scope.fixed = [...scope.fixed.filter((name) => !scope.own.includes(name)), ...own];
    const lines = declared.flatMap((name) => [declaration(scope, name), statement(scope, depth)]);
    return [...lines, statement(scope, depth), statement(scope, depth - 1)].join("\n");
  }

  function declaration(scope, name) {
    const [first, second] = [value(scope, 2), value(scope, 1)];
    const isFixed = below(2) === 0;
    scope[isFixed ? "fixed" : "mutable"].push(name);
    const spare = `v${count++}`;
    return `${isFixed ? "const" : "let"} ${pick([
      `${name} = ${first}`,
      `${spare} = ${first}, ${name} = ${spare} + ${second}`,
      `[, ${name}] = [${first}, ${second}]`,
      `{ missing: ${name} = ${value(scope, 0) === name ? 1 : "box.n"} } = { other: ${first} }`,
    ])};`;
  }

  function statement(scope, depth) {
    const some = () => value(scope, 2);
    const sometimes = (jump) => `if (${value(scope, 1)} % 3 === 0) ${jump};`;
    const body = (more) => `{\n${block(scope, depth - 1, more)}\n}`;
    const simple = [
      () => `this.log(${some()});`,
      () => `this.log(${value(scope, 3)});`,
      () => `this.log([${[...scope.mutable, ...scope.fixed]}]);`,
      () => `hoisted = ${some()};`,
      () => `[box.n, list[0]] = [${some()}, hoisted ?? 0];`,
      () => "await this.tree.wait(1);",
      ...scope.jumps.map((jump) => () => sometimes(jump)),
    ];
    if (depth <= 0) return choose(...simple);
    const id = count++;
    const loop = (own = []) =>
      body({ own, jumps: [...scope.jumps, "break", "continue", `break l${id}`, `continue l${id}`] });
    const item = fresh({ own: [] });
    // A loop's head cannot read an outer variable of the loop's own name.
    const head = () => value({ mutable: [], fixed: [] }, 1);
    const failing = {
      jumps: [
        ...scope.jumps,
        "throw 5",
        "await this.fails(6)",
        `return ${value({ mutable: [], fixed: [] }, 1)}`,
        "return",
      ],
    };
    return choose(
      () => choose(...simple),
      () => `if (${some()} & 1) ${body()} else ${body()}`,
      () => `if (${some()} & 1) this.log(${some()});`,
      () =>
        `l${id}: for (let i${id} = ${head()} & 1; i${id} < 2 + (${head()} & 1); i${id} += 1 + (${head()} & 1)) ${loop()}`,
      () => `{ let n${id} = 0; l${id}: while (n${id}++ < 2 && ${some()} !== 4) ${loop()} }`,
      () => `{ var n${id} = 0; l${id}: do ${loop()} while (n${id}++ < 1 && ${some()} !== 4); }`,
      () =>
        `l${id}: for (const ${item} of ${pick(["list", `[${head()}, ${head()}]`, `new Set([1, ${head()}])`])}) ${loop([item])}`,
      () => `l${id}: for (const [, ${item}] of list.map((each) => [0, each])) ${loop([item])}`,
      () => `for (const key in { p: 1, q: ${some()} }) this.log(key + ${some()});`,
      () => `l${id}: ${body({ jumps: [...scope.jumps, `break l${id}`] })}`,
      () => {
        const heads = ["case 0:", "case 1:", `case this.log(2):`];
        heads.splice(below(4), 0, "default:");
        const clause = (label) =>
          `${label} ${statement({ ...scope, jumps: [...scope.jumps, "break"] }, depth - 1)} ${pick(["", "break;"])}`;
        return `switch (${some()} & 3) {\n${heads.map(clause).join("\n")}\n}`;
      },
      () => `try ${body(failing)} catch (${item}) ${body({ own: [item] })}`,
      () => `try ${body(failing)} finally ${body()}`,
      () => `try ${body(failing)} catch ${body(failing)} finally ${body()}`,
      () =>
        `{ let m${id} = ${some()}; const f${id} = () => m${id}++ + g${id}(); ${statement(scope, 0)} this.log(f${id}() + f${id}()); function g${id}() { return box.n; } }`,
    );
  }

  const scope = { mutable: ["first"], fixed: ["second"], jumps: [] };
  return `async run(first, { second } = { second: 2 }) {
    const box = { n: 1 }, list = [2, 3];
    ${block(scope, 2)}
    var hoisted;
    return box.n + list[0];
  }`;
}

export const BASE = `class Base extends Script({ total: float() }) {
  async _ready() {
    try { this.log("returns " + (await this.run(1))); } catch (thrown) { this.log("throws " + thrown); }
  }
  log(value) { this.tree.print(this.name + " " + value); return value; }
  add(...values) { return values.reduce((sum, value) => sum + value) % 97; }
  async atOnce(value) { return value; }
  async later(value) { await this.tree.wait(1); this.total = (this.total + 1) % 9; return value; }
  async bump(box) { await this.tree.wait(1); box.n++; return this.later(0); }
  async fails(value) { await this.tree.wait(1); throw value; }
}`;
