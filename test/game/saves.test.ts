import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { loadGame, parseGame } from "gridot";
import { expect, test, vi } from "vitest";
import { folderWith, gridot } from "../support.ts";

const level = (title, map = ["*.A."]) => ({ title, map, target: ["...A"] });
const GAME = { version: 1, extends: "stones", levels: [level("One", [".*A."]), level("Two"), level("Three")] };
const SET = { "settings.chain": false };

function saved(files = {}, edit = (save) => save) {
  const path = folderWith({ "game.json": GAME, ...files });
  const save = JSON.parse(loadGame(path("game.json"), { level: 2, set: SET }).save());
  writeFileSync(path("two.save"), JSON.stringify(edit(save)));
  return path;
}

test("a save goes on to the next level of its file, with its settings, also when saved again there", () => {
  const path = saved();
  const next = loadGame(path("two.save")).nextLevel();
  expect([next.title, next.scene.settings.chain, JSON.parse(next.save()).set]).toEqual(["Three", false, SET]);
  expect(loadGame(path("two.save"), { scene: path("game.json") }).nextLevel().scene.settings.chain).toBe(false);
});

test("a save holds no absolute path", () => {
  const path = saved();
  expect(readFileSync(path("two.save"), "utf8")).not.toContain(path());
});

test("the next level is the one after the saved level, wherever that stands now", () => {
  const path = saved();
  writeFileSync(path("game.json"), JSON.stringify({ ...GAME, levels: [level("New", ["*A.."]), ...GAME.levels] }));
  expect(loadGame(path("two.save")).nextLevel().title).toBe("Three");
});

test("run names the game from the save's folder, so the two can be moved together", () => {
  const path = folderWith({ "games/game.json": GAME, "saves/keep": "" });
  gridot(["run", path("games/game.json"), "--level", "2", "--save", path("saves/two.save")]);
  gridot(["run", path("saves/two.save"), "--save", path("again.save")]);
  expect(readFileSync(path("again.save"), "utf8")).not.toContain(path());
  const moved = folderWith();
  cpSync(path(), moved(), { recursive: true });
  for (const save of ["saves/two.save", "again.save"]) expect(loadGame(moved(save)).nextLevel().title).toBe("Three");
});

test("a save cannot lead to a file without its level, or to a script", () => {
  const script = 'throw new Error("it ran");';
  const files = {
    "code.ts": script,
    "other.json": { ...GAME, levels: [level("A", ["*A.."]), level("B", ["*A.."]), level("C", ["*A.."])] },
    "coded.json": { ...GAME, levels: [...GAME.levels.slice(0, 2), { ...level("Three"), scripts: ["./code.ts"] }] },
  };
  for (const game of ["other.json", "coded.json", "missing.json", "code.ts"])
    expect(loadGame(saved(files, (save) => ({ ...save, game }))("two.save")).nextLevel()).toBeUndefined();
  const code = folderWith(files)("code.ts");
  const path = saved({}, (save) => ({ ...save, set: { scripts: [code] } }));
  for (const options of [{}, { scene: path("game.json") }])
    expect(() => loadGame(path("two.save"), options).nextLevel()).toThrow(/a save cannot run the script/);
});

test("loading tells when a save's history was lost", () => {
  const changed = { ...JSON.parse(loadGame("stones").save()), hash: "" };
  const onNotice = vi.fn();
  parseGame(loadGame("stones").save(), { onNotice });
  parseGame(changed, { onNotice });
  expect(onNotice.mock.calls).toEqual([[expect.stringMatching(/cannot be undone/)]]);
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  parseGame(changed, { file: "old.save" });
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/^old\.save: .*cannot be undone/), "GridotWarning");
  warn.mockRestore();
});
