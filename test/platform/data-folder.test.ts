import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { digest } from "../../src/platform/node/storage/data-folder.ts";
import { levelKey, Progress } from "../../src/platform/node/storage/progress.ts";
import { LONGEST_NAME, namedSlot, Saves } from "../../src/platform/node/storage/saves.ts";
import { Scores } from "../../src/platform/node/storage/scores.ts";
import { playerFolder } from "../apps/terminal/folder.ts";

function open(Store, part) {
  const folder = playerFolder();
  const troubles = [];
  mkdirSync(join(folder.data, part), { recursive: true });
  const store = new Store(folder.data, (trouble) => troubles.push(trouble));
  return { store, troubles, file: (name) => join(folder.data, part, name), list: () => folder.list(part) };
}

const released = (name) => new URL(`../fixtures/released/${name}`, import.meta.url);
const entry = (id, score, game = "pacman") => ({
  id,
  game,
  title: "",
  name: id,
  score,
  date: `2030-01-01T00:00:${id}`,
});

test("a score file of version 1 opens whole", () => {
  const { store, file, troubles } = open(Scores, "scores");
  copyFileSync(released("score-1.json"), file("a.json"));
  const date = "2026-12-25T13:30:00.000Z";
  expect(store.top("pacman")).toEqual([
    { id: "a", game: "pacman", title: "Pac-Man", name: "Żaneta 美", score: 12340, date },
  ]);
  expect(troubles).toEqual([]);
});

test("a progress file of version 1 opens whole, and keeps its ticks when one is added", () => {
  const { store, file } = open(Progress, "progress");
  copyFileSync(released("progress-1.json"), file(`${digest("stones")}.json`));
  store.note("stones", "new");
  expect([...store.solved("stones")]).toEqual([levelKey({ map: ["*A."], target: ["..A"] }), "new"]);
});

test("each game keeps its own top ten, and of equal scores the older leads", () => {
  const { store, list } = open(Scores, "scores");
  store.put(entry("00", 1, "snake"));
  for (let id = 10; id < 22; id++) store.put(entry(String(id), Math.min(id, 20)));
  expect(store.top("pacman").map(({ id }) => id)).toEqual("20 21 19 18 17 16 15 14 13 12".split(" "));
  expect([12, 13, 21].map((score) => store.rank("pacman", score))).toEqual([undefined, 10, 1]);
  expect(list()).toHaveLength(11);
});

test.each(["", "{", "[]", '{"version":1}', "\0\0\0"])("the score file %j is set aside, and the rest stay", (text) => {
  const { store, file, troubles } = open(Scores, "scores");
  writeFileSync(file("10.json"), text);
  store.put(entry("10", 5));
  expect(store.top("pacman")).toHaveLength(1);
  expect(troubles).toHaveLength(1);
  expect(readFileSync(troubles[0].setAside, "utf8")).toBe(text);
});

test("a file from a newer Gridot is reported, and left where it is", () => {
  const { store, file, troubles, list } = open(Saves, "saves");
  const text = '{ "format": "gridot-save", "version": 2 }';
  writeFileSync(file("save-a.json"), text);
  expect(store.all()).toEqual([]);
  expect(troubles[0].error.message).toMatch("update Gridot");
  expect(() => store.write("save-a", loadGame("stones"))).toThrow("update Gridot");
  expect(list()).toEqual(["save-a.json"]);
  expect(readFileSync(file("save-a.json"), "utf8")).toBe(text);
});

test("any name gives a file in the saves' folder, and reads back", () => {
  const { store, file } = open(Saves, "saves");
  const game = loadGame("stones");
  const unit = fc.constantFrom(..."/\\.%:*? ąé美😀\x1b\n\0", "..", "%2f", "save-");
  const check = (name) => {
    store.write(namedSlot(name), game);
    const save = store.find(namedSlot(name));
    expect(save.name).toBe(name);
    expect(dirname(save.file)).toBe(file(""));
    expect(basename(save.file)).not.toMatch(/[\p{Cc}\\:*?]/u);
  };
  const name = fc.string({ unit, minLength: 1, maxLength: 10 });
  fc.assert(fc.property(name, check), { seed: 1, numRuns: 20, examples: [["😀".repeat(LONGEST_NAME)]] });
});
