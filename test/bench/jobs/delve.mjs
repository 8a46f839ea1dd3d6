// A turn of Delve's last floor with every monster hunting, against rot-js's field of view and an A* for each monster.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { isBlocked, loadGame } from "gridot";
import { FOV, Path } from "rot-js";
import { rate, report, rounded } from "../measure.mjs";

const TURNS = 10;

const awake = { "prefabs.monster.fields": { isAwake: true } };
const game = loadGame("delve", { level: 5, set: awake });
game.step("answer Warrior");
const { board, tree } = game;
const monsters = tree.root.getChildren().filter((node) => node.isAwake);
assert.deepEqual([board.width, board.height, monsters.length], [80, 40, 30]);

// The peer gets the map as a plain array, and the places of the same turns.
const solid = Uint8Array.from(board.cells(), (cell) => tree.tiles.isSolid(cell));
const isOpen = (x, y) => x >= 0 && y >= 0 && x < 80 && y < 40 && solid[80 * y + x] === 0;
const hero = game.getNode("hero");
const { x, y } = hero.position;
const ways = isBlocked(board, { x: x + 1, y }) ? ["left", "right"] : ["right", "left"];
const turns = Array.from({ length: TURNS }, (_, turn) => {
  game.step(ways[turn % 2]);
  return [hero, ...monsters].map(({ position }) => ({ x: position.x, y: position.y }));
});

// Like for like: the peer finds a way for every monster, so ours must hunt from as far away, and not just stand.
const hasMoved = (_, index) => turns.some((turn) => !isDeepStrictEqual(turn[index + 1], turns[0][index + 1]));
assert.ok(monsters.every(hasMoved));

const rewind = () => {
  while (game.tick > 1) game.undo();
};
rewind();
const ours = rate(() => {
  for (let turn = 0; turn < TURNS; turn++) game.step(ways[turn % 2]);
  return game.tick - 1;
}, rewind);

const sight = new FOV.PreciseShadowcasting(isOpen);
let cells = 0;
const theirs = rate(() => {
  for (const [eye, ...hunters] of turns) {
    sight.compute(eye.x, eye.y, 7, () => cells++);
    for (const from of hunters)
      new Path.AStar(eye.x, eye.y, isOpen, { topology: 4 }).compute(from.x, from.y, () => cells++);
  }
  return TURNS;
});
report(
  "Delve, a turn",
  theirs / ours,
  "× rot-js's time",
  ["<=", 0.5],
  `${rounded(1e6 / ours)} and ${rounded(1e6 / theirs)} µs`,
);
