import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { RINK } from "../../solver/helpers.ts";
import { GRIDOT } from "../../support.ts";

const cwd = mkdtempSync(join(tmpdir(), "gridot-solve-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const gridot = (args, input = "") => spawnSync(process.execPath, [GRIDOT, ...args], { cwd, input, encoding: "utf8" });

function solve(...args) {
  const { status, stdout, stderr } = gridot(["solve", ...args, "--json"]);
  const lines = stdout.split("\n").filter(Boolean);
  const results = lines.map((line) => JSON.parse(line)).sort((a, b) => a.level - b.level);
  return { status, stderr, results, byFile: Object.fromEntries(results.map((result) => [result.file, result])) };
}

function file(name, content) {
  writeFileSync(join(cwd, name), typeof content === "string" ? content : JSON.stringify(content));
  return name;
}

const level = (name, keys = {}) =>
  file(`${name}.json`, { version: 1, extends: "stones", map: ["*.A."], target: ["...A"], ...keys });

/** A level that only a script's `members` make special, and that no push can win. */
function scriptedLevel(name, members) {
  const source = `import { int, Script } from "gridot";
    export class Rules extends Script({ count: int() }) { ${members} }`;
  return level(name, { target: ["A..."], nodes: [{ script: `./${file(`${name}.ts`, source)}` }] });
}

const easy = level("easy");
const corridors = [1, 2, 3, 4, 5].map((length) => {
  const wall = "#".repeat(length + 4);
  return `${wall}\n#@$${" ".repeat(length - 1)}.#\n${wall}\n`;
});
const set = file("set.sok", corridors.join("\n"));

test("prints a line for each level, with pushes in capitals", () => {
  const { status, stderr, results } = solve(easy);
  expect([status, stderr]).toEqual([0, ""]);
  expect(results).toMatchObject([{ file: easy, level: 1, status: "solved", moves: "rR", seconds: expect.any(Number) }]);
  expect(gridot(["solve", set, "--jobs", "1"]).stdout).toMatch(
    /^set\.sok level 1: solved in 1 move \([\d.]+ s\): R\n(.*\n){4}5 of 5 solved\n$/,
  );
});

test("gives lines for --input when an action is no direction, and exits 1 unless all are solved", () => {
  const [{ moves, inputs }] = solve(RINK, "--level", "1").results;
  expect(moves).toBeUndefined();
  expect(gridot(["run", RINK, "--input", "-", "--expect", "won"], inputs.join("\n")).status).toBe(0);
  expect(solve(RINK, "--level", "2")).toMatchObject({ status: 1, results: [{ level: 2, status: "unsolvable" }] });
});

test("goes on from a save, and obeys --set", () => {
  gridot(["run", easy, "--moves", "r", "--save", "half.save"]);
  expect(solve("half.save").results[0].moves).toBe("R");
  const chain = level("chain", { map: ["*AA."], target: ["..AA"] });
  expect([solve(chain).status, solve(chain, "--set", "settings.chain=false").status]).toEqual([0, 1]);
});

test("shards share out the levels of all files, each once", () => {
  const shards = ["1/4", "2/4", "3/4", "4/4"].map((shard) => solve(set, easy, "--shard", shard).results);
  const names = shards.map((results) => results.map(({ file, level }) => `${file} ${level}`).sort());
  expect(names).toEqual([["set.sok 1", "set.sok 5"], ["easy.json 1", "set.sok 2"], ["set.sok 3"], ["set.sok 4"]]);
  expect(solve(easy, "--shard", "2/2")).toMatchObject({ status: 0, results: [] });
});

describe("other levels are still solved", () => {
  test("beside a missing file, a broken level, a failing script and a real-time game", () => {
    const failing = scriptedLevel("failing", '_process() { throw new Error("oops"); }');
    const { status, stderr, byFile } = solve("gone.sok", level("odd", { map: ["*?A."] }), failing, "pacman", easy);
    expect(status).toBe(2);
    expect(stderr.trim().split("\n").sort()).toEqual([
      expect.stringMatching(/^failing\.ts:2:\d+: oops \(after --moves l\)$/),
      expect.stringMatching(/^gone\.sok: cannot read/),
      expect.stringMatching(/^odd\.json:1:\d+: unknown glyph/),
      expect.stringMatching(/^pacman: this game runs in real time/),
    ]);
    expect(byFile).toMatchObject({ [easy]: { status: "solved" }, "odd.json": { status: "unknown", reason: "error" } });
  });

  test.each([
    ["hangs", '_process() { /^(a+)+$/.test("a".repeat(80) + "!"); }', ["--time", "2"], "time"],
    ["hoards", "_process() { const kept = []; for (;;) kept.push({ a: [1] }); }", ["--memory", "256MB"], "memory"],
    ["counts", "_process() { this.count++; console.log(this.count); }", ["--memory", "16"], "memory"],
  ])("after a script that %s", (name, members, flags, reason) => {
    const { status, stderr, byFile } = solve(scriptedLevel(name, members), easy, "--jobs", "1", ...flags);
    expect([status, stderr]).toEqual([1, ""]);
    expect(byFile).toMatchObject({ [`${name}.json`]: { status: "unknown", reason }, [easy]: { status: "solved" } });
  });
});

test("Ctrl-C keeps the results so far", async () => {
  const endless = scriptedLevel("endless", "_process() { for (;;); }");
  const child = spawn(process.execPath, [GRIDOT, "solve", easy, endless, "--jobs", "1", "--time", "600"], { cwd });
  let printed = "";
  child.stdout.on("data", (text) => {
    if (printed === "") child.kill("SIGINT");
    printed += text;
  });
  expect(await once(child, "close")).toEqual([1, null]);
  expect(printed).toMatch(/^easy\.json level 1: solved .*\n1 of 2 solved, 1 unfinished\n$/);
});

test.each([
  ["--time", "0", /above 0/],
  ["--time", "99999999", /limit/],
  ["--memory", "2", /4GB/],
  ["--shard", "0/3", /from 1 to N/],
  ["--jobs", "0", /1 or more/],
  ["--level", "9", /levels 1 to 5/],
])("refuses %s %s", (flag, value, message) => {
  expect(solve(set, flag, value)).toMatchObject({ status: 2, results: [], stderr: expect.stringMatching(message) });
});
