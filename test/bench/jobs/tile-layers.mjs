// A script sizes the board to 1,000 × 1,000 and gives every cell of three layers a random tile. Then come a move and its undo.

import assert from "node:assert/strict";
import { loadGame } from "gridot";
import { peakMegabytes, report, rounded } from "../measure.mjs";
import { cpuMilliseconds, sceneWith } from "../scripted.mjs";

const KINDS = { ground: ["grass", "sand"], things: ["rock", "tree"], sky: ["cloud", "mist"] };
const tiles = Object.entries(KINDS).flatMap(([layer, kinds]) =>
  kinds.map((kind) => [kind, { layer, solid: kind === "rock" }]),
);
const scene = sceneWith(
  `import { Script } from "gridot";
  export class Main extends Script() {
    _ready() {
      const { tree } = this;
      tree.resizeBoard(1000, 1000);
      for (const kinds of ${JSON.stringify(Object.values(KINDS))})
        for (let y = 0; y < 1000; y++) for (let x = 0; x < 1000; x++) tree.tiles.place({ x, y }, kinds[tree.randomInt(2)]);
    }
    _input() { this.tree.tiles.layer("sky").eraseCell({ x: 500, y: 500 }); }
  }`,
  { tiles: Object.fromEntries(tiles) },
);
let game;
const loading = cpuMilliseconds(() => {
  game = loadGame(scene);
});
const count = () => tiles.reduce((sum, [kind]) => sum + game.tree.tiles.count(kind), 0);
game.step("left");
assert.equal(count(), 2_999_999);
game.undo();
assert.equal(count(), 3_000_000);
report(
  "three layers of 1,000 × 1,000",
  peakMegabytes(),
  "MB at the peak",
  ["<=", 150],
  `${rounded(loading)} ms to make`,
);
