import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { GRIDOT } from "../../support.ts";
import { BOARD, playerFolder, WINNING_MAZE } from "./folder.ts";

const boards = (output) => [...output.matchAll(/^Board:\n.*\n(.*)\n/gm)].map(([, row]) => row);
const withBoard = () => playerFolder({ "board.txt": BOARD });

describe("by lines", () => {
  test("it asks for the file, and prints board and target after each move", () => {
    const { stdout, status } = withBoard().pipe(["play", "stones"], ["board.txt", "P", "P", "X"]);
    expect(stdout).toMatch(/file name:[\s\S]*Congratulations[\s\S]*Main menu/);
    expect(boards(stdout)).toEqual(["#*AB..#", "#.*AB.#", "#..*AB#"]);
    expect(stdout.match(/Target:\n#{7}\n#\.\.\.AB#/g)).toHaveLength(3);
    expect(stdout).not.toContain("\x1b");
    expect(status).toBe(0);
  });

  test.each([[[]], [["board.txt"]], [["board.txt", "p", "o"]], [["missing"]]])("input may end after %j", (lines) => {
    expect(withBoard().pipe(["play", "stones"], lines)).toMatchObject({ status: 0, stderr: "" });
  });

  test("a wrong name asks again, and typing is forgiven its case, spaces, quotes and CRLF", () => {
    const { stdout } = withBoard().pipe(["play", "stones"], ["nope.txt", ' "board.txt" \r', "", "p \r", "RIGHT"]);
    expect(stdout).toMatch(/nope.txt: cannot read.*\nLevel number or file name:/);
    expect(boards(stdout)).toEqual(["#*AB..#", "#.*AB.#", "#..*AB#"]);
  });

  test("undo skips a bump, redo follows it, and M gives up", () => {
    const folder = withBoard();
    const { stdout } = folder.pipe(["play", "board.txt"], ["p", "g", "z", "y", "m", "n"]);
    expect(boards(stdout)).toEqual(["#*AB..#", "#.*AB.#", "#.*AB.#", "#*AB..#", "#.*AB.#", "#*AB..#"]);
    expect(stdout).toMatch(/You gave up[\s\S]*Main menu/);
    expect(folder.list("saves")).toEqual([]);
  });

  test("a hint names the move, or the undos that save a lost position", () => {
    const level = { version: 1, extends: "stones", map: [".*.A...", "......."], target: ["....A..", "......."] };
    const { stdout } = playerFolder({ "a.json": level }).pipe(["play", "a.json"], ["h", "pppp", "h"]);
    expect(stdout).toMatch(/Hint: right.* wins in 2 moves/);
    const lost = { ...level, target: ["..A....", "......."] };
    expect(playerFolder({ "a.json": lost }).pipe(["play", "a.json"], ["pppp", "h"]).stdout).toMatch(
      "cannot be won. Undo 1 move",
    );
  });

  test("a seed gives one random level after another", () => {
    const { stdout } = playerFolder().pipe(["play", "sokoban", "--seed", "3"], ["r", "menu", "2", "r"]);
    const shown = stdout.match(/^Board:\n[^M]*/gm);
    expect(shown).toHaveLength(2);
    expect(shown[1]).not.toBe(shown[0]);
  });

  test("a random level that cannot be won under a game's own rules is refused", () => {
    const game = { version: 1, extends: "sokoban", generator: "sokoban", systems: ["input", "push"] };
    const { stdout } = playerFolder({ "game.json": game }).pipe(["play", "game.json"], ["r"]);
    expect(stdout).toMatch('its "generator" does not suit this game');
    expect(boards(stdout)).toEqual([]);
  });

  test("a random level can be saved and opened again", () => {
    const folder = playerFolder();
    const board = (output) => /Board:\n[\s\S]*?Moves/.exec(output)[0];
    const first = folder.pipe(["play", "sokoban", "--seed", "4"], ["r", "save mine"]).stdout;
    const second = folder.pipe([], ["o", "mine"]).stdout;
    expect(second).toMatch("Sokoban · Random level");
    expect(board(second)).toBe(board(first));
  });

  test("the duel prints the rules' lines, in Polish too, and explains a mistake", () => {
    const lines = ["hero warrior|Aragorn", "hero rogue|Orc", "attack Aragorn", "attack Aragorn|Orc", "wyjdź"];
    const { stdout } = playerFolder().pipe(["play", "duel", "--lang", "pl"], lines);
    expect(stdout).toMatch(
      /Pojedynek[\s\S]*ATTACKER\|TARGET"\nAragorn attacks Orc\nOrc takes 16.0 damage \(HP 84.0\)\n$/,
    );
  });

  test("the locale picks the language, and --lang wins", () => {
    const folder = playerFolder();
    expect(folder.pipe([], ["1"], { LC_ALL: "pl_PL.UTF-8" }).stdout).toMatch(/Menu główne[\s\S]*Pierwsze pchnięcie/);
    expect(folder.pipe(["--lang", "en"], [], { LC_ALL: "pl_PL.UTF-8" }).stdout).toMatch("Main menu");
  });

  test("a replay prints every move", () => {
    const folder = withBoard();
    folder.pipe(["run", "board.txt", "--moves", "rr", "--save", "won.save"]);
    expect(boards(folder.pipe(["play", "won.save", "--replay"]).stdout)).toEqual(["#*AB..#", "#.*AB.#", "#..*AB#"]);
  });

  test.each([
    [["play", "missing.txt"], "missing.txt: cannot read"],
    [["play", "stones", "--replay"], "needs a saved game"],
    [["play", "stones", "--level", "99"], "no level 99"],
    [["--level", "2"], "needs a game"],
  ])("%j is bad usage", (args, message) => {
    expect(playerFolder().pipe(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe("a user's own game", () => {
  const files = {
    "hero.ts": `import { int, Script } from "gridot";
      export class Hero extends Script({ keys: int() }) { _input() { this.keys += 1; } }`,
    "quest.json": {
      version: 1,
      extends: "stones",
      title: "Quest \x1b[2J",
      input: { right: ["z"] },
      legend: { "*": { script: "./hero.ts" } },
      state: { keys: "hero:keys" },
      carry: ["hero:keys"],
      levels: [
        { message: "Once upon a time" },
        { map: ["*A."], target: ["..A"] },
        { message: "Halfway" },
        { map: ["*A.."], target: ["...A"] },
        { message: "The end" },
      ],
    },
  };

  test("has messages, carried state and its own keys, and goes on from the main menu another day", () => {
    const folder = playerFolder(files);
    const first = folder.pipe(["play", "quest.json"], ["1", "z", "z", "undo"]).stdout;
    expect(first).toMatch(/Once upon a time[\s\S]*Halfway[\s\S]*Keys 1[\s\S]*Keys 2[\s\S]*Keys 1\n$/);
    expect(first).not.toContain("\x1b");
    expect(folder.pipe([], ["c", "zz"]).stdout).toMatch(/Keys 3[\s\S]*The end/);
  });

  test("a save from elsewhere runs no script until its scene is named", () => {
    const folder = playerFolder(files);
    folder.pipe(["run", join(folder.path, "quest.json"), "--level", "2", "--save", "a.save"]);
    expect(folder.pipe(["play", "a.save"]).stderr).toMatch("--scene");
    expect(folder.pipe(["play", "a.save", "--scene", "quest.json"], ["z"]).stdout).toMatch("Keys 1");
    expect(folder.pipe([], ["c"]).stdout).toMatch("Keys 1");
  });
});

describe("nothing is lost", () => {
  test("a save's name stays text, and is replaced only when asked to", () => {
    const folder = withBoard();
    const name = "../a/b 美\x1b[31m";
    folder.pipe(["play", "board.txt"], ["s", name]);
    const { stdout } = folder.pipe(["play", "board.txt"], ["p", "s", name, "1", "other", "o", "2"]);
    expect(stdout).toMatch('There is already a save named "../a/b 美\ufffd[31m"');
    expect(boards(stdout).at(-1)).toBe("#*AB..#");
    expect(folder.list("saves").slice(0, 2)).toEqual(["save-..%2fa%2fb 美\ufffd[31m.json", "save-other.json"]);
  });

  test("a damaged save is reported and set aside", () => {
    const folder = withBoard();
    folder.pipe(["play", "board.txt"], ["p"]);
    const file = join(folder.data, "saves", folder.list("saves")[0]);
    const damaged = readFileSync(file, "utf8").slice(0, 300);
    writeFileSync(file, damaged);
    expect(folder.pipe(["play", "board.txt"], ["p"]).stdout).toMatch("A damaged file was set aside");
    const kept = folder.list("saves").find((name) => name.includes(".damaged"));
    expect(readFileSync(join(folder.data, "saves", kept), "utf8")).toBe(damaged);
    expect(folder.stored("saves")).toHaveLength(1);
  });

  test("when a save does not fit, the old one stays whole and the cause is named", () => {
    const folder = withBoard();
    folder.pipe(["play", "board.txt"], ["save one"]);
    // A limit on a file's size cuts a write short, just as a disk that fills up does.
    const args = ["-c", 'ulimit -f 1; exec "$0" "$@"', process.execPath, GRIDOT, "play", "board.txt"];
    const input = "p\nsave one\n2\nx\n";
    const { stdout } = spawnSync("sh", args, { cwd: folder.path, env: folder.env, input, encoding: "utf8" });
    expect(stdout).toMatch(/Not saved: .*save-one.json: .*file too large/);
    expect(folder.list("saves")).toEqual(["save-one.json"]);
    expect(folder.stored("saves")).toMatchObject([{ tick: 0 }]);
  });

  test("a read-only folder is named as the cause", () => {
    const folder = withBoard();
    mkdirSync(folder.data, 0o555);
    expect(folder.pipeUnprivileged(["play", "board.txt"], ["save one"]).stdout).toMatch(
      /Not saved: .*permission denied/,
    );
  });

  test("games that end at once all keep their scores", async () => {
    const folder = playerFolder({ "maze.json": WINNING_MAZE });
    const names = ["Ala", "Ola", "Ela"];
    const players = names.map(() =>
      spawn(process.execPath, [GRIDOT, "play", "maze.json"], { cwd: folder.path, env: folder.env }),
    );
    await Promise.all(players.map(({ stdout }) => once(stdout, "data")));
    for (const [index, player] of players.entries()) player.stdin.end(`wait 100\n${names[index]}\n`);
    await Promise.all(players.map((player) => once(player, "close")));
    const { stdout } = folder.pipe([], ["b"]);
    for (const name of names) expect(stdout).toMatch(new RegExp(`${name} +30`));
  });
});
