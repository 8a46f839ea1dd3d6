import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { folderWith, GRIDOT, gridot } from "../../support.ts";

const BOARD = "5 1\n*A...\n-\n...A.\n";
const run = (args, input) =>
  gridot(["run", ...args], {
    cwd: folderWith({ "a.txt": BOARD, "in.txt": "\ufeffRight\r\n\r\n# note\rright" })(),
    input,
  });

test("prints the board and the status", () => {
  expect(run(["a.txt", "--moves", "2P"])).toMatchObject({
    status: 0,
    stdout: "..*A.\nwon, tick 2, moves 2, pushes 2\n",
    stderr: "",
  });
});

test("reads an input file as people save it", () => {
  expect(run(["a.txt", "--input", "in.txt", "--expect", "won"]).status).toBe(0);
});

test("exits 1 on a missed expectation", () => {
  expect(run(["a.txt", "--expect", "won"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("expected won"),
  });
});

test("--ticks runs on after the input, and --set and --seed apply", () => {
  const end = (...flags) => JSON.parse(run(["pacman", "--moves", "rr", "--ticks", "30", "--json", ...flags]).stdout);
  expect(end("--set", "legend.@.health.max=5")).toMatchObject({ tick: 30, state: { lives: 5 } });
  expect(end("--seed", "2").hash).not.toBe(end().hash);
});

test("--trace gives each tick its own lines of the log", () => {
  const frames = run(["duel", "--trace"], "hero mage|A\nlevel A\nlevel A\nundo")
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(frames.map(({ tick, log }) => [tick, ...log])).toEqual([
    [0],
    [1],
    [2, "A reached level 2!"],
    [3, "A reached level 3!"],
    [2],
  ]);
});

test("--trace answers each line as it arrives", async () => {
  const child = spawn(process.execPath, [GRIDOT, "run", "stones", "--input", "-", "--trace"]);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const tick of [0, 1, 2]) {
    expect(JSON.parse((await lines.next()).value).tick).toBe(tick);
    child.stdin.write("up\n");
  }
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a bad line ends the run, and what was printed before it stays", () => {
  expect(run(["duel"], "hero mage|\u001b[2JA\nlevel \u001b[2JA\nlevel B\nlevel B")).toMatchObject({
    status: 2,
    stdout: "\ufffd[2JA reached level 2!\n",
    stderr: expect.stringMatching(/^stdin:3: nobody is named "B".*\n$/),
  });
});

test("a save goes on without its level file", () => {
  const cwd = folderWith({ "a.txt": BOARD })();
  gridot(["run", "a.txt", "--moves", "r", "--save", "a.save"], { cwd });
  const elsewhere = folderWith({ "a.save": readFileSync(`${cwd}/a.save`, "utf8") })();
  expect(gridot(["run", "a.save", "--input", "-"], { cwd: elsewhere, input: "undo" }).stdout).toMatch(/^\*A\.\.\.\n/);
});

test.each([
  [["nowhere.json"], /nowhere.json: cannot read this file: no such file/],
  [["pacmna"], /did you mean "pacman"/],
  [["."], /it is a directory; name a file in it/],
  [["a.txt", "--level", "2"], /only 1 level/],
  [["a.txt", "--ticks", "1e3"], /whole number/],
  [["a.txt", "--ticks", "10000001"], /limit/],
  [["a.txt", "--moves", "r?"], /\?/],
  [["a.txt", "--expect", "tie"], /won/],
  [["a.txt", "--save", "./a.txt"], /would overwrite/],
  [["a.txt", "--save", "no/folder.save"], /cannot write this file/],
  [["a.txt", "--jsno"], /--json/],
])("refuses %j", (args, message) => {
  const { status, stderr } = run(args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("a save does not overwrite the level through a link", () => {
  const path = folderWith({ "a.txt": BOARD });
  symlinkSync(path("a.txt"), path("link"));
  const { status, stderr } = gridot(["run", path("a.txt"), "--save", path("link")]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/would overwrite/)]);
  expect(readFileSync(path("a.txt"), "utf8")).toBe(BOARD);
});

test("a closed pipe ends the program quietly", () => {
  const command = `"${process.execPath}" "${GRIDOT}" run stones --ticks 10000000 --trace | head -c 1`;
  expect(spawnSync("sh", ["-c", command], { encoding: "utf8" })).toMatchObject({ status: 0, stdout: "{", stderr: "" });
});

test("--help lists every command, and each has help of its own", () => {
  const commands = [...gridot(["--help"]).stdout.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
  expect(commands).toHaveLength(15);
  for (const name of commands.filter((name) => name !== "help"))
    expect(gridot([name, "--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining(`gridot ${name}`) });
  expect(gridot(["--version"]).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});
