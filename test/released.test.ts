// Files as earlier releases wrote them. Never change one to pass a test: users have files just like them.

import { readdirSync, readFileSync } from "node:fs";
import { loadGame, parseGame } from "gridot";
import { describe, expect, test } from "vitest";

const FOLDER = "test/fixtures/released";
const EXPECTED = JSON.parse(readFileSync(`${FOLDER}/saves-1.expected.json`, "utf8"));

const view = ({ status, tick, hash, state, board, log }) => ({ status, tick, hash, state, board: board.rows(), log });

describe.each(readdirSync(FOLDER).filter((file) => file.endsWith("-1.save")))("%s", (file) => {
  const { saved, redone, undos, start } = EXPECTED[file];

  test("opens with its history, both ways", () => {
    const game = loadGame(`${FOLDER}/${file}`);
    expect(view(game)).toEqual(saved);
    expect([game.redo(), game.redo(), game.redo(), game.hash]).toEqual([true, true, false, redone]);
    let undone = 0;
    while (game.undo()) undone++;
    expect([undone, game.hash]).toEqual([undos, start]);
  });

  test("opens from its state alone, as after a changed rule", () => {
    const game = parseGame({ ...JSON.parse(readFileSync(`${FOLDER}/${file}`, "utf8")), hash: "" });
    expect({ ...view(game), log: saved.log }).toEqual(saved);
    expect(game.undo()).toBe(false);
  });
});

test("a version 1 scene plays through its levels", () => {
  const game = loadGame(`${FOLDER}/scene-1.json`);
  expect([game.title, game.board.rows(), game.state]).toEqual(["Stairs", ["@A.#"], { health: 3 }]);
  expect(game.getNode("hero/lamp").name).toBe("lamp");
  game.play("r");
  expect([game.status, game.board.rows(), game.hash]).toEqual(["won", [".@A#"], "549c095919c608fb"]);
  expect(game.nextLevel().title).toBe("Trapdoor");
});

test("a version 1 level plays and undoes", () => {
  const game = loadGame(`${FOLDER}/level-1.json`);
  game.play("rr");
  expect([game.status, game.board.rows(), game.hash]).toEqual(["won", [".o#..", "o@B##"], "286ab9fdb64d088c"]);
  game.undo();
  expect(game.board.rows()).toEqual([".o#..", "@B.##"]);
});

test("a save made while a shipped script waits in a dialog opens as it was", () => {
  const file = `${FOLDER}/delve-open-pack.save`;
  const game = loadGame(file);
  expect([game.hash, game.tree.dialog?.text]).toEqual([
    JSON.parse(readFileSync(file, "utf8")).hash,
    "What will you use?",
  ]);
  expect(game.undo()).toBe(true);
});
