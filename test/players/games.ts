// Small games for two whose results are known.

import { loadGame } from "gridot";
import { folderWith } from "../support.ts";

/** The path of a scene with one script, whose class has this body. */
export function sceneWith(scene, fields, body, others = {}) {
  const script = `import { flag, int, Script } from "gridot";\nexport class Rules extends Script({ ${fields} }) {\n${body}\n}\n`;
  const data = { version: 1, players: ["x", "o"], nodes: [{ name: "rules", script: "./rules.ts" }], ...scene };
  return folderWith({ "game.json": data, "rules.ts": script, ...others })("game.json");
}

export const gameWith = (...args) => loadGame(sceneWith(...args));

/** Noughts and crosses, on any board. */
export const lines = ({ width = 3, height = 3, more = "", scene = {}, files = {} } = {}) =>
  sceneWith(
    {
      input: { mark: { pointer: "left" } },
      tiles: { x: { layer: "marks" }, o: { layer: "marks" } },
      legend: { ".": {}, x: { tile: "x" }, o: { tile: "o" } },
      map: Array(height).fill(".".repeat(width)),
      ...scene,
    },
    "",
    `_input({ cell }) {
      const { tree, board } = this, marks = tree.tiles.layer("marks");
      if (marks.getCell(cell)) tree.refuse("taken");
      marks.setCell(cell, tree.player);
      const run = (dx, dy, at = { x: cell.x + dx, y: cell.y + dy }) =>
        board.contains(at) && marks.getCell(at) === tree.player ? 1 + run(dx, dy, { x: at.x + dx, y: at.y + dy }) : 0;
      if ([[1, 0], [0, 1], [1, 1], [1, -1]].some(([dx, dy]) => run(dx, dy) + run(-dx, -dy) >= 2)) tree.win(tree.player);
      else if (marks.getUsedCells().length === board.width * board.height) tree.draw();
      else tree.endTurn();
    }
    ${more}`,
    files,
  );

/** `marks("00 11")` is the input that marks those cells. */
export const marks = (cells) =>
  cells
    .split(" ")
    .map(([x, y]) => `mark ${x}|${y}`)
    .join("\n");

/** Each takes one to three stones, and whoever takes the last wins. A multiple of four is lost. */
export const heap = (stones, scene = {}, files = {}) =>
  sceneWith(
    { input: { take: { args: [{ name: "count", choices: ["1", "2", "3"] }] } }, ...scene },
    `stones: int(${stones})`,
    `_input({ args }) {
      if (Number(args[0]) > this.stones) this.tree.refuse("too few are left");
      this.stones -= Number(args[0]);
      if (this.stones === 0) this.tree.win();
      else this.tree.endTurn();
    }`,
    files,
  );

/** The player calls a coin, and wins if it falls that way. `bet` wins nine times in ten. */
export const coin = (actions = ["heads", "tails"], files = {}) =>
  sceneWith(
    { input: Object.fromEntries(actions.map((name) => [name, []])) },
    "",
    `_input({ action }) {
      const toss = this.tree.random();
      if (action === "bet" ? toss < 0.9 : toss < 0.5 === (action === "heads")) this.tree.win();
      else this.tree.lose();
    }`,
    files,
  );
