import { loadGame } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { cellsOf, SHAPES, turned } from "../../scripts/blocks/shapes.ts";

const wellOf = (rows, fields) =>
  testGame(rows, { extends: "blocks", nodes: [{ name: "well", script: "Well", fields }] });
const empty = (height, width = 10) => Array(height).fill(".".repeat(width));

describe("a piece", () => {
  test("has a shadow, falls, and stays after a rest", () => {
    const game = wellOf(empty(5, 5), { bag: ["T", "O", "I"] });
    expect(game).toHaveBoard(["..T..", ".TTT.", ".....", "..:..", ".:::."]);
    expect(game.getNode("well").next).toEqual(["OO..", "OO.."]);
    game.wait(3 * 48 + 29);
    expect(game).toHaveBoard([".....", ".....", ".....", "..T..", ".TTT."]);
    game.wait(1);
    expect(game.board.rows()[0]).toBe(".OO..");
  });

  test("shifts by itself while a key is held", () => {
    const game = wellOf(empty(9), { bag: ["O", "O"] });
    game.input("press left\nwait 9");
    expect(game.getNode("well").x).toBe(3);
    game.input("wait 3\nrelease left\nwait 9");
    expect(game.getNode("well").x).toBe(1);
  });

  test("is kicked off a wall as it turns", () => {
    const game = wellOf(empty(5, 5), { bag: ["I", "O"] });
    game.input("turn\nleft\nleft\nleft\nturn");
    expect(game.board.rows()[2]).toBe("IIII.");
  });

  test("scores 1 a row in a soft drop and 2 in a hard one, and a held drop comes once", () => {
    const game = wellOf(empty(9), { bag: ["O", "O", "O"] });
    game.input("down\ndown\npress drop\nwait 40");
    expect([game.state.score, game.tree.tiles.layer("stack").getUsedCells().length]).toEqual([12, 4]);
  });

  test("cannot be kept from landing", () => {
    const game = wellOf(empty(6), { bag: ["I", "O"] });
    game.input(`${"down\n".repeat(5)}${"turn\nwait 5\nleft\nright\n".repeat(60)}`);
    expect(game).toHaveEmitted("landed");
  });
});

test("each seven pieces are all seven kinds", () => {
  const game = wellOf(empty(50));
  const kinds = Array.from({ length: 14 }, () => [game.getNode("well").kind, game.step("drop")][0]);
  expect([kinds.slice(0, 7).sort(), kinds.slice(7).sort()]).toEqual([[..."IJLOSTZ"], [..."IJLOSTZ"]]);
  expect(kinds.slice(0, 7)).not.toEqual(kinds.slice(7));
});

test("full rows flash, go, score by the speed, and raise it", () => {
  const game = wellOf([...empty(3, 4), "J...", "J..L", "J..L"], { bag: ["O", "O"], rows: 9 });
  game.step("drop");
  expect(game.board.rows().slice(3)).toEqual(["J...", "====", "===="]);
  game.wait(15);
  expect(game.board.rows().slice(4)).toEqual([".::.", "J::."]);
  expect(game.state).toEqual({ score: 308, rows: 11, speed: 2 });
});

test("a game without input is lost", () => {
  const game = loadGame("blocks");
  while (game.step("drop"));
  expect([game.status, game.tick < 20]).toEqual(["lost", true]);
});

/** Turns and shifts the piece to where it lies low and covers few holes, and drops it. */
function placePiece(game) {
  const well = game.getNode("well");
  const stack = game.tree.tiles.layer("stack");
  const isFree = (cell) => game.board.contains(cell) && !stack.getCell(cell);
  const places = [0, 1, 2, 3].flatMap((quarters) =>
    Array.from({ length: 12 }, (_, column) => {
      const cellsAt = (y) => cellsOf(turned(SHAPES[well.kind], quarters), { x: column - 2, y });
      let y = -1;
      while (cellsAt(y + 1).every(isFree)) y++;
      const cells = cellsAt(y);
      const isOpen = (x, y) => isFree({ x, y }) && !cells.some((cell) => cell.x === x && cell.y === y);
      const worth = ({ x, y }) => y - 5 * isOpen(x, y + 1) - isOpen(x - 1, y) - isOpen(x + 1, y);
      return { quarters, x: column - 2, worth: y < 0 ? -Infinity : cells.reduce((sum, cell) => sum + worth(cell), 0) };
    }),
  );
  const best = places.reduce((a, b) => (b.worth > a.worth ? b : a));
  game.step([
    ...Array(best.quarters).fill("turn"),
    ...Array(Math.abs(best.x - well.x)).fill(best.x < well.x ? "left" : "right"),
    "drop",
  ]);
  while (well.kind === "" && game.step());
}

test("a careful player wins", () => {
  const game = loadGame("blocks", { set: { "nodes.0.fields": { goal: 40 } } });
  while (game.status === "playing") placePiece(game);
  expect([game.status, game.state.speed]).toEqual(["won", 5]);
});
