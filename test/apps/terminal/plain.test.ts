import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PUZZLES, puzzleScript, TRADER, WINNING_MAZE } from "../../play/player.ts";
import { GRIDOT } from "../../support.ts";
import { BOARD, playerFolder } from "./folder.ts";
import { byLines } from "./terminal.ts";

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

  test.each([[[]], [["board.txt"]], [["board.txt", "p", "o"]], [["missing"]]])(
    "input may end after %j",
    async (lines) => {
      const folder = withBoard();
      const typed = lines.map((line) => line.replace("board", join(folder.path, "board")));
      expect(await byLines(folder, "stones", typed)).toMatch(/(:|Pushes 0)\n$/);
    },
  );

  test("a wrong name asks again, and typing is forgiven its case, spaces, quotes and CRLF", () => {
    const lines = ["nope.txt", ' "board.txt" \r', "", "p \r", "RIGHT"];
    const { stdout, stderr, status } = withBoard().pipe(["play", "stones"], lines);
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(/nope.txt: cannot read.*\nLevel number or file name:/);
    expect(boards(stdout)).toEqual(["#*AB..#", "#.*AB.#", "#..*AB#"]);
  });

  test("undo skips a bump, redo follows it, and M gives up", async () => {
    const folder = withBoard();
    const stdout = await byLines(folder, "board.txt", ["p", "g", "z", "y", "m", "2", "n"]);
    expect(boards(stdout)).toEqual(["#*AB..#", "#.*AB.#", "#.*AB.#", "#*AB..#", "#.*AB.#", "#*AB..#"]);
    expect(stdout).toMatch(/Give up this game\?[\s\S]*You gave up[\s\S]*Main menu/);
    expect(folder.list("saves")).toEqual([]);
  });

  test("a hint names the move, or the undos that save a lost position", async () => {
    const level = { version: 1, extends: "stones", map: [".*.A...", "......."], target: ["....A..", "......."] };
    const stdout = await byLines(playerFolder({ "a.json": level }), "a.json", ["h", "pppp", "h"]);
    expect(stdout).toMatch(/Hint: right.* wins in 2 moves/);
    const lost = { ...level, target: ["..A....", "......."] };
    expect(await byLines(playerFolder({ "a.json": lost }), "a.json", ["pppp", "h"])).toMatch(
      "cannot be won. Undo once",
    );
  });

  test("a seed gives one random level after another", async () => {
    const stdout = await byLines(playerFolder(), "sokoban", ["r", "menu", "2", "r"], { seed: 3 });
    const shown = stdout.match(/^Board:\n[^M]*/gm);
    expect(shown).toHaveLength(2);
    expect(shown[1]).not.toBe(shown[0]);
  });

  test("a random level that cannot be won under a game's own rules is refused", async () => {
    const game = { version: 1, extends: "sokoban", generator: "sokoban", systems: ["input", "push"] };
    const stdout = await byLines(playerFolder({ "game.json": game }), "game.json", ["r"]);
    expect(stdout).toMatch('"generator" does not suit it');
    expect(boards(stdout)).toEqual([]);
  });

  test("a random level can be saved and opened again", async () => {
    const folder = playerFolder();
    const board = (output) => /Board:\n[\s\S]*?Moves/.exec(output)[0];
    const first = await byLines(folder, "sokoban", ["r", "save mine"], { seed: 4 });
    const second = await byLines(folder, undefined, ["o", "mine"]);
    expect(second).toMatch("Sokoban · Random level");
    expect(board(second)).toBe(board(first));
  });

  test("the duel prints the rules' lines, in Polish too, and explains a mistake", async () => {
    const lines = ["hero warrior|Aragorn", "hero rogue|Orc", "attack Aragorn", "attack Aragorn|Orc", "wyjdź"];
    const stdout = await byLines(playerFolder(), "duel", lines, { lang: "pl" });
    expect(stdout).toMatch(
      /Pojedynek[\s\S]*ATTACKER\|TARGET"\nAragorn attacks Orc\nOrc takes 16.0 damage \(HP 84.0\)\n$/,
    );
  });

  test("the locale picks the language, and --lang wins", () => {
    const folder = playerFolder();
    expect(folder.pipe([], ["1"], { LC_ALL: "pl_PL.UTF-8" }).stdout).toMatch(/Menu główne[\s\S]*Pierwsze pchnięcie/);
    expect(folder.pipe(["--lang", "en"], [], { LC_ALL: "pl_PL.UTF-8" }).stdout).toMatch("Main menu");
  });

  test("a dialog takes an empty line, a choice or a command", async () => {
    const folder = playerFolder({ "a.json": TRADER.game, ...TRADER.files });
    const output = await byLines(folder, "a.json", ["", "NO", "undo", "answer maybe", "1"]);
    expect(output).toMatch(/Board[\s\S]*Hello[\s\S]*Buy\?\n {2}1. yes[\s\S]*^no$[\s\S]*not a choice[\s\S]*^yes$/m);
  });

  test("where undo is switched off, no word gives it", async () => {
    const folder = playerFolder({ "a.json": { ...PUZZLES, undo: false } });
    const output = await byLines(folder, "a.json", ["1", "p", "undo", "back"]);
    expect(output).toMatch(/Moves 1, Pushes 1\n(This game has no undo.\n[\s\S]*){2}/);
    expect(folder.stored("saves")).toMatchObject([{ tick: 1 }]);
  });

  test("a rule that restarts prints its message", async () => {
    const game = puzzleScript("[ > Player | Ball ] -> restart message Ouch");
    expect(await byLines(playerFolder({ "a.txt": game }), "a.txt", ["right", "right"])).toMatch(/Ouch[\s\S]*Ouch/);
  });

  test.each([String.raw`room\ \(1\)\'s.txt`, String.raw`'room (1)'\''s.txt'`, `"room (1)'s.txt"`, "room%20(1)'s.txt"])(
    "a path that is dragged in as %s opens",
    async (name) => {
      const folder = playerFolder({ "room (1)'s.txt": BOARD });
      const dragged = `${name.includes("%") ? "file://" : ""}${folder.path}/${name} `;
      expect(boards(await byLines(folder, "stones", [dragged]))).toEqual(["#*AB..#"]);
    },
  );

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

  test("has messages, carried state and its own keys, and goes on from the main menu another day", async () => {
    const folder = playerFolder(files);
    const first = await byLines(folder, "quest.json", ["1", "z", "z", "undo"]);
    expect(first).toMatch(/Once upon a time[\s\S]*Halfway[\s\S]*Keys 1[\s\S]*Keys 2[\s\S]*Keys 1\n$/);
    expect(first).not.toContain("\x1b");
    expect(await byLines(folder, undefined, ["c", "zz"])).toMatch(/Keys 3[\s\S]*The end/);
  });

  test("a save goes on to the next level with its settings, and its win is recorded", async () => {
    const folder = playerFolder({ "three.json": PUZZLES });
    folder.pipe(["run", "three.json", "--level", "2", "--set", "notes=Mine", "--moves", "rr", "--save", "two.save"]);
    expect(await byLines(folder, "two.save", ["p", "n"])).toMatch("Three 3/3 · Third\nMine");
    expect(await byLines(folder, "three.json", [])).toMatch("Two (solved)");
  });

  test("a save from elsewhere runs no script until its scene is named", async () => {
    const folder = playerFolder(files);
    folder.pipe(["run", join(folder.path, "quest.json"), "--level", "2", "--save", "a.save"]);
    expect(folder.pipe(["play", "a.save"]).stderr).toMatch("--scene");
    expect(folder.pipe(["play", "a.save", "--scene", "quest.json"], ["z"]).stdout).toMatch("Keys 1");
    expect(await byLines(folder, undefined, ["c"])).toMatch("Keys 1");
  });
});

describe("nothing is lost", () => {
  test("a level that starts afresh leaves its unfinished game alone, even when it is given up", async () => {
    const folder = withBoard();
    await byLines(folder, "board.txt", ["p"]);
    expect(await byLines(folder, "board.txt", ["pl", "m", "2"])).toMatch("You left this game unfinished");
    expect(folder.stored("saves")).toMatchObject([{ tick: 1 }]);
  });

  test("a relative XDG_DATA_HOME is ignored", () => {
    const folder = withBoard();
    const { stdout } = folder.pipe([], ["?"], { GRIDOT_DATA: "", XDG_DATA_HOME: "here" });
    expect(/Saves and scores are in (.*)/.exec(stdout)[1]).toMatch(/\/\.local\/share\/gridot|Application Support/);
  });

  test("a save's name stays text, and is replaced only when asked to", async () => {
    const folder = withBoard();
    const name = "../a/b 美\x1b[31m";
    await byLines(folder, "board.txt", ["s", name]);
    const stdout = await byLines(folder, "board.txt", ["p", "s", name, "1", "other", "o", "2"]);
    expect(stdout).toMatch('There is already a save named "../a/b 美\ufffd[31m"');
    expect(boards(stdout).at(-1)).toBe("#*AB..#");
    expect(folder.list("saves").slice(0, 2)).toEqual(["save-..%2fa%2fb 美\ufffd[31m.json", "save-other.json"]);
  });

  test("a damaged save is reported and set aside", async () => {
    const folder = withBoard();
    await byLines(folder, "board.txt", ["p"]);
    const file = join(folder.data, "saves", folder.list("saves")[0]);
    const damaged = readFileSync(file, "utf8").slice(0, 300);
    writeFileSync(file, damaged);
    expect(await byLines(folder, "board.txt", ["p"])).toMatch("A damaged file was set aside");
    const kept = folder.list("saves").find((name) => name.includes(".damaged"));
    expect(readFileSync(join(folder.data, "saves", kept), "utf8")).toBe(damaged);
    expect(folder.stored("saves")).toHaveLength(1);
  });

  test("when a save does not fit, the old one stays whole and the cause is named", async () => {
    const folder = withBoard();
    await byLines(folder, "board.txt", ["save one"]);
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
    const stdout = await byLines(folder, undefined, ["b"]);
    for (const name of names) expect(stdout).toMatch(new RegExp(`${name} +30`));
  });
});
