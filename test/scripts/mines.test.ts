import { loadGame, neighbors } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";

const click = (game, action, { x, y }) => game.step(`${action} ${x}|${y}`);
const isMined = (game, cell) => game.getNode("field").isMined.get(cell);

/** A field whose mines lie at the "*" of `rows`. */
function fieldOf(...rows) {
  const isMined = rows.map((row) => [...row].map((glyph) => glyph === "*"));
  const fields = { isMined, isLaid: true, mines: isMined.flat().filter(Boolean).length };
  const covered = rows.map((row) => "#".repeat(row.length));
  return testGame(covered, { extends: "mines", nodes: [{ name: "field", script: "Minefield", fields }] });
}

test.each([
  [1, 10],
  [2, 40],
  [3, 99],
])("level %i has %i mines, none at the first click, and is won by digging up the rest", (level, mines) => {
  const game = loadGame("mines", { level, seed: level });
  const first = { x: level, y: 2 * level };
  click(game, "dig", first);
  expect(game.board.glyphAt(first)).toBe(".");
  expect(neighbors(game.board, first, { diagonal: true }).some((cell) => isMined(game, cell))).toBe(false);
  expect(game.board.cells().filter((cell) => isMined(game, cell))).toHaveLength(mines);
  for (const cell of game.board.cells())
    if (!isMined(game, cell) && game.board.glyphAt(cell) === "#") click(game, "dig", cell);
  expect([game.status, game.state.mines, game.tree.tiles.count("flag")]).toEqual(["won", 0, mines]);
});

test("the clock runs from the first click, and no click can be taken back", () => {
  const game = loadGame("mines", { level: 3 });
  game.input("wait 100\ndig 5|5\nwait 90\nback\nrestart");
  expect([game.tick, game.state.time]).toEqual([191, 1.5]);
});

describe("a click", () => {
  test("opens an empty area up to its numbers", () => {
    const game = fieldOf("....*.", "......", "....*.");
    game.step("dig 0|0");
    expect(game).toHaveBoard(["...1##", "...2##", "...1##"]);
  });

  test("sets and takes away a flag, which guards its cell", () => {
    const game = fieldOf("*..*");
    game.input("flag 0|0\ndig 0|0\nflag 1|0\nflag 1|0");
    expect([game.board.rows(), game.state.mines, game.status]).toEqual([["F###"], 1, "playing"]);
  });

  test("on a number opens around it, once it has its flags", () => {
    const game = fieldOf("*..*", "....");
    game.input("dig 1|1\ndig 1|1");
    expect(game).toHaveBoard(["####", "#1##"]);
    game.input("flag 0|0\ndig 1|1");
    expect(game).toHaveBoard(["F11#", "111#"]);
  });

  test("on a number with a wrong flag loses, and shows the mines and the mistake", () => {
    const game = fieldOf("*..*", "....");
    game.input("dig 1|1\nflag 0|1\ndig 1|1");
    expect(game).toBeLost();
    expect(game).toHaveBoard(["!1#*", "x11#"]);
  });
});
