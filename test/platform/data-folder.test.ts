import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { TerminalApp } from "../../src/apps/terminal/app.ts";
import { DataFolder } from "../../src/platform/node/storage/data-folder.ts";
import { progressKey } from "../../src/play/records/progress.ts";
import { LONGEST_NAME, namedKey } from "../../src/play/records/saves.ts";
import { playerFolder } from "../apps/terminal/folder.ts";
import { byLines } from "../apps/terminal/terminal.ts";

function open(part, files = {}) {
  const folder = playerFolder(files);
  mkdirSync(join(folder.data, part), { recursive: true });
  const { play, library } = new TerminalApp("en", true, new DataFolder(folder.data));
  return { folder, play, library, file: (name) => join(folder.data, part, name), list: () => folder.list(part) };
}

const released = (name) => new URL(`../fixtures/released/${name}`, import.meta.url);
const sha = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);
const entry = (key, score, game = "pacman") => ({ key: `scores/${key}`, game, title: "", name: key, score, date: key });

test.each([
  [1, { game: "pacman", title: "Pac-Man", name: "Żaneta 美", score: 12340, date: "2026-12-25T13:30:00.000Z" }],
  [2, { game: "/games/race.json", name: "Ola", score: 12.5, isLowestBest: true, isAssisted: true, seed: 7 }],
])("a score file of version %i opens whole", (version, score) => {
  const { play, file } = open("scores");
  copyFileSync(released(`score-${version}.json`), file("a.json"));
  expect([play.scores.all(), play.takeWarnings()]).toMatchObject([[score], []]);
});

test("a progress file of version 1 opens whole, keeps its ticks when one is added, and is left as it is", () => {
  const levels = [
    { map: ["*.A."], target: ["...A"] },
    { map: ["*A."], target: ["..A"] },
    { map: ["*..A."], target: ["....A"] },
  ];
  const { folder, play, library, file } = open("progress", { "a.json": { version: 1, extends: "stones", levels } });
  const game = join(folder.path, "a.json");
  const text = readFileSync(released("progress-1.json"), "utf8").replace('"stones"', JSON.stringify(game));
  writeFileSync(file(`${sha(game)}.json`), text);
  const source = library.find(game);
  play.progress.note(source, [3]);
  expect([...play.progress.solved(source)]).toEqual([2, 3]);
  expect(readFileSync(file(`${sha(game)}.json`), "utf8")).toBe(text);
});

test("a progress file of version 2 opens whole", () => {
  const { play, library } = open("progress");
  copyFileSync(released("progress-2.json"), play.store.placeOf(progressKey("dungeon")));
  const source = library.find("dungeon");
  expect([[...play.progress.solved(source)], play.progress.carried(source, 2)]).toEqual([[1], { "Borin:tomes": 0 }]);
});

test("an unfinished game under its old file name is continued, and then kept once", async () => {
  const { folder, file } = open("saves");
  copyFileSync(released("sokoban-1.save"), file(`unfinished-${sha("1 sokoban")}.json`));
  const { tick } = folder.stored("saves")[0];
  await byLines(folder, undefined, ["c", "left"]);
  expect(folder.stored("saves")).toMatchObject([{ tick: tick + 1 }]);
});

test("each game has its own top ten, and a score that drops out of it is not deleted", () => {
  const { play, list } = open("scores");
  play.scores.put(entry("00", 1, "snake"));
  for (let key = 10; key < 22; key++) play.scores.put(entry(String(key), Math.min(key, 20)));
  expect(play.scores.top({ game: "pacman" }).map(({ name }) => name)).toEqual(
    "20 21 19 18 17 16 15 14 13 12".split(" "),
  );
  expect([12, 13, 21].map((score) => play.scores.rank(entry("", score)))).toEqual([undefined, 10, 1]);
  expect(list()).toHaveLength(13);
});

test.each(["", "{", "[]", "null", '{"version":1}', "\0\0\0"])("the score file %j is set aside", (text) => {
  const { play, file } = open("scores");
  writeFileSync(file("10.json"), text);
  play.scores.put(entry("10", 5));
  expect(play.scores.all()).toHaveLength(1);
  expect(play.takeWarnings().map((warning) => readFileSync(/ as (.*)/.exec(warning)[1], "utf8"))).toEqual([text]);
});

test("a file from a newer Gridot is reported, and left where it is", () => {
  const { play, file, list } = open("saves");
  const text = '{ "format": "gridot-save", "version": 99 }';
  writeFileSync(file("save-a.json"), text);
  expect([play.saves.all(), play.takeWarnings()]).toEqual([[], [expect.stringMatching("update Gridot")]]);
  expect(() => play.saves.write(namedKey("a"), loadGame("stones"))).toThrow("update Gridot");
  expect([list(), readFileSync(file("save-a.json"), "utf8")]).toEqual([["save-a.json"], text]);
});

test("any name gives a file in the saves' folder, and reads back", () => {
  const { play, file } = open("saves");
  const game = loadGame("stones");
  const unit = fc.constantFrom(..."/\\.%:*? ąé美😀\x1b\n\0", "..", "%2f", "save-");
  const check = (name) => {
    const key = namedKey(name);
    play.saves.write(key, game);
    expect(play.saves.all().find((save) => save.key === key).name).toBe(name);
    expect(dirname(play.store.placeOf(key))).toBe(file(""));
    expect(basename(play.store.placeOf(key))).not.toMatch(/[\p{Cc}\\:*?]/u);
  };
  const name = fc.string({ unit, minLength: 1, maxLength: 10 });
  fc.assert(fc.property(name, check), { seed: 1, numRuns: 20, examples: [["😀".repeat(LONGEST_NAME)]] });
});
