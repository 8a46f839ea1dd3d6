import { readFileSync } from "node:fs";
import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { openSave } from "../../../src/platform/browser/open-save.ts";
import { unpackGame } from "../../../src/platform/browser/packed-game.ts";
import { packGame } from "../../../src/platform/node/export/pack.ts";
import { isOutdated } from "../../../src/play/source.ts";

const stones = unpackGame(packGame("stones").game);
const good = loadGame("stones", { level: 2 }).save();
const { scene } = JSON.parse(good);
const changed = (change) => JSON.stringify({ ...JSON.parse(good), ...change });

test.each([
  [/another game, "pacman"/, loadGame("pacman").save()],
  [/another game, "sokoban"/, loadGame("sokoban").save()],
  [/not a saved game/, "hello"],
  [/damaged/, good.slice(0, 400)],
  [/version 1, not 2/, changed({ version: 2 })],
  [/"version" is no number/, changed({ version: "1" })],
  [/damaged/, changed({ scene: { ...scene, map: 7 } })],
  [/damaged/, changed({ scene: { ...scene, background: 7 } })],
  [/unknown system "fly"/, changed({ scene: { ...scene, systems: ["fly"] } })],
  [/limit/, changed({ scene: { ...scene, clock: 1e12 } })],
  [/limit/, changed({ scene: { ...scene, tileSize: [16, 1e6] } })],
  [/limit/, changed({ entries: "0*99999999999" })],
])("a page refuses a save, saying %s", (reason, text) => {
  expect(() => openSave(stones, text)).toThrow(reason);
});

test("a save goes on with its own level's next, wherever that level now stands", () => {
  const { game } = openSave(stones, changed({ level: 9 }));
  expect(game.nextLevel().title).toBe(loadGame("stones", { level: 3 }).title);
});

test.each(["stones", "pacman", "dungeon"])("a save of %s from the first release opens with its history", (name) => {
  const file = `test/fixtures/released/${name}-1.save`;
  const { game, notice } = openSave(unpackGame(packGame(name).game), readFileSync(file, "utf8"));
  expect([game.hash, notice]).toEqual([loadGame(file).hash, undefined]);
});

test.each(["stones", "pacman"])("a save of %s from the terminal is not outdated in its page", (name) => {
  const source = unpackGame(packGame(name).game);
  expect(isOutdated(openSave(source, loadGame(name).save()).game.scene, source)).toBe(false);
});
