import { spawn, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { project, stones } from "../../check/project.ts";
import { GRIDOT } from "../../support.ts";

const check = (files, ...args) =>
  spawnSync(process.execPath, [GRIDOT, "check", ...args], { cwd: project(files), encoding: "utf8", timeout: 100_000 });

const SOUND = "4 1\n*A..\n-\n...A\n";
const WALLED = "4 1\r\n*A.#\r\n-\r\n...A\r\n";

test("a mistake comes with its line and a caret, and exit 1", () => {
  const { status, stdout } = check({ "a.txt": WALLED, "b.txt": SOUND }, ".", "a.txt");
  expect(stdout).toMatch(
    /^a\.txt:4:4: a stone must lie here.*\n {2}4 \| \.\.\.A\n {4}\| {4}\^\n\n1 mistake in 2 levels from 2 files\.\n$/,
  );
  expect(status).toBe(1);
});

test("the caret stands under its character in a long line with wide and control characters", () => {
  const level = JSON.stringify({ notes: "x".repeat(300), title: "石石\u009b", oops: 1, ...stones(["*A."], ["..A"]) });
  const [, source, caret] = check({ "a.json": level }, "a.json").stdout.split("\n");
  expect(source).not.toContain("\u009b");
  expect(source.length).toBeLessThan(140);
  expect(caret.indexOf("^")).toBe(source.indexOf('"oops"') + 2);
});

test("a shipped name is checked with all its levels", () =>
  expect(check({}, "sokoban")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No mistakes in \d+ levels/),
  }));

test.each([[[]], [["."]], [["gone.json"]], [["stoens"]]])("nothing to check in %j is a failure", (args) => {
  const { status, stdout, stderr } = check({ "package.json": "{}" }, ...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^.+\n$/);
});

test("--json is one object, whatever a script logs", () => {
  const files = { "a.txt": WALLED, "noisy.ts": 'console.log("hello");\nexport const seed = Math.random();' };
  expect(JSON.parse(check(files, "a.txt", "noisy.ts", "--json").stdout)).toMatchObject({
    version: 1,
    ok: false,
    files: 2,
    levels: 1,
    problems: [
      { file: "a.txt", line: 4, column: 4, source: "...A" },
      { file: "noisy.ts", line: 2, column: 21 },
    ],
  });
});

test("--solve proves levels, and names what they do not need", () => {
  const files = { "spare.json": stones(["*A..", "...b"], ["...A", "...."]), "back.json": stones([".*A.."], ["A...."]) };
  expect(check(files, ".").status).toBe(0);
  const { status, stdout } = check(files, ".", "--solve");
  expect(stdout).toMatch(/^back\.json:\d+:\d+: this level cannot be won/);
  expect(stdout).toMatch(
    /spare\.json:6:7: note: the level can be won without this changer \("b"\)\n.*; 1 proved winnable/,
  );
  expect(status).toBe(1);
});

test("--schema prints JSON", () =>
  expect(JSON.parse(check({}, "--schema", "stones").stdout).properties.systems.description).toContain("in order"));

test("--watch follows a level, a new file and a script's import", async () => {
  const cwd = project({
    "a.txt": SOUND,
    "game.json": stones(["*A."], ["..A"], { scripts: ["code/rules.ts"] }),
    "code/rules.ts": 'export * from "./helper.ts";',
    "code/helper.ts": "export const roll = () => 4;",
  });
  const child = spawn(process.execPath, [GRIDOT, "check", ".", "--watch", "--json"], { cwd });
  onTestFinished(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const until = async (files) => {
    while (String(JSON.parse((await lines.next()).value).problems.map(({ file }) => file)) !== String(files));
    return true;
  };
  expect(await until([])).toBe(true);
  writeFileSync(join(cwd, "b.txt"), WALLED);
  expect(await until(["b.txt"])).toBe(true);
  writeFileSync(join(cwd, "b.txt"), SOUND);
  expect(await until([])).toBe(true);
  writeFileSync(join(cwd, "code/helper.ts"), "export const roll = () => Date.now();");
  expect(await until([join("code", "helper.ts")])).toBe(true);
});

test("a script's timers neither hold up nor crash the check", () => {
  const rules = `import { Script } from "gridot";
    setInterval(() => {}, 1000);
    export class Rules extends Script({}) { _ready() { setTimeout(() => this.free(), 0); } }`;
  const files = { "a.json": stones(["*A."], ["..A"], { nodes: [{ script: "rules.ts" }] }), "rules.ts": rules };
  expect(check(files, "a.json", "--solve")).toMatchObject({
    status: 1,
    stderr: "",
    stdout: expect.stringContaining("2 mistakes"),
  });
});
