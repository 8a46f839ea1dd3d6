// Random methods that wait side by side and share arrays, objects, constants and a list field.

import { loadGame, Timer } from "gridot";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/ecs/random.ts";
import { folderWith } from "../support.ts";

const PROGRAMS = Number(process.env.FUZZ_RUNS ?? 15);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const JOBS = 4;
const CONSTANTS = "const FIXED = [[1], [1], []];";

/** The members of a class. Each job may start later ones, with or without waiting for them. */
function randomProgram(random) {
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];
  const variable = () => pick(["a", "b", "box.item"]);
  const array = () =>
    pick([variable(), variable(), variable(), `[${below(9)}]`, `FIXED[${below(3)}]`, "this.bag", `[...${variable()}]`]);
  const call = (job) => `job${job + 1 + below(JOBS - job - 1)}(${array()}, ${pick(["box", `{ item: ${array()} }`])})`;
  const statement = (job) =>
    pick([
      () => `${variable()} = ${array()};`,
      () => `box = { item: ${array()}, outer: box };`,
      () => "box = box.outer ?? box;",
      () => `this.change(${variable()}, ${below(9)});`,
      () => `this.change(${array()}, ${below(9)});`,
      () => `this.bag = ${array()};`,
      () => `await this.tree.wait(${1 + below(2)});`,
      () => `await this.tree.wait(${1 + below(2)}); this.show(a, b, box.item);`,
      () => `for (const item of ${variable()}) { await this.tree.wait(1); this.log(item); if (++rounds > 3) break; }`,
      () =>
        `for (const item ${pick([`of ${variable()}.entries()`, `of ${variable()}.keys()`, `in ${variable()}`])}) { await this.tree.wait(1); this.log(item); if (++rounds > 3) break; }`,
      ...(job + 1 < JOBS ? [() => `this.${call(job)};`, () => `b = await this.${call(job)};`] : []),
    ])();
  const jobs = Array.from({ length: JOBS }, (_, job) => {
    const body = Array.from({ length: 9 }, () => statement(job)).join("\n");
    return `async job${job}(a, box) { let b = a, rounds = 0;\n${body}\nthis.show(a, b, box.item); return ${array()}; }`;
  });
  return `${jobs.join("\n")}
    _ready() {
      this.job0([], { item: this.bag }); }
    change(array, n) { if (!FIXED.includes(array)) n % 3 ? array.push(n) : array.shift(); }
    show(...all) { this.log(JSON.stringify(all.map((one) => [one, [...all, this.bag, ...FIXED].map((other) => +(one === other)).join("")]))); }
    log(text) { this.tree.print(this.name + " " + text); }`;
}

/** Plays a program with JavaScript's generators, which go on at once as Gridot's methods do. */
function asJavaScript(name, program) {
  const log = [];
  const waiting = [];
  let tick = 0;
  function resume(job) {
    const { done, value } = job.next();
    if (!done) waiting.push({ job, due: tick + value });
  }
  const code = program
    .replaceAll("async job", "*job")
    .replace(/await this\.tree\.wait/g, "yield ")
    .replaceAll("await this.job", "yield* this.job")
    .replace(/^( *)(this\.job.*\));/gm, "$1resume($2);");
  const bag = "#bag = []; get bag() { return this.#bag; } set bag(to) { if (to !== this.#bag) this.#bag = [...to]; }";
  const Program = new Function("resume", `${CONSTANTS} return class { ${bag} ${code} };`)(resume);
  Object.assign(new Program(), { name, tree: { print: (line) => log.push(line) } })._ready();
  for (tick = 1; waiting.length > 0; tick++)
    for (const each of waiting.filter(({ due }) => due === tick))
      resume(waiting.splice(waiting.indexOf(each), 1)[0].job);
  return log;
}

test("methods that share values print what JavaScript prints, with each tick undone and played again", () => {
  const random = seededRandom(SEED);
  const programs = Array.from({ length: PROGRAMS }, (_, index) => [`P${index}`, randomProgram(random)]);
  const classes = programs.map(
    ([name, code]) => `export class ${name} extends Script({ bag: list(int()) }) { ${code} }`,
  );
  const file = folderWith({
    "programs.js": `import { int, list, Script } from "gridot";\n${CONSTANTS}\n${classes.join("\n")}`,
    "game.json": { version: 1, scripts: ["./programs.js"], nodes: programs.map(([name]) => ({ name, script: name })) },
  });
  const game = loadGame(file("game.json"));
  game.wait(5);
  const state = { ...JSON.parse(game.save()), hash: "" };
  const loaded = loadGame(folderWith({ "a.save": state })("a.save"), { scene: file("game.json"), onNotice() {} });
  while (game.tree.count(Timer) > 0) game.input("wait\nundo\nwait");
  loaded.wait(game.tick - loaded.tick);
  expect(loaded.hash).toBe(game.hash);

  for (const [name, program] of programs)
    expect(
      game.log.filter((line) => line.startsWith(`${name} `)),
      program,
    ).toEqual(asJavaScript(name, program));
});
