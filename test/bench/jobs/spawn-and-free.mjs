// A million ticks that each spawn a node and free one by a timer. The game is saved, loaded beside itself, and undone.

import assert from "node:assert/strict";
import { loadGame, parseGame } from "gridot";
import { peakMegabytes, report, rounded } from "../measure.mjs";
import { cpuMilliseconds, sceneWith } from "../scripted.mjs";

const TICKS = 1_000_000;
const scene = sceneWith(
  `import { int, Script } from "gridot";
  export class Spark extends Script({ born: int() }) {
    _ready() { this.born = this.tree.tick; this.startTimer(5, "queueFree"); }
  }
  export class Main extends Script() {
    _process() { this.tree.spawn("spark", { x: this.tree.randomInt(3), y: 0 }); }
  }`,
  { prefabs: { spark: { script: "Spark" } }, legend: { ".": {} }, map: ["..."] },
);
const game = loadGame(scene);
const opening = game.hash;
const playing = cpuMilliseconds(() => game.wait(TICKS));
assert.equal(game.tree.root.getChildren().length, 1 + 5);
const loaded = parseGame(game.save(), { scene });
assert.equal(loaded.hash, game.hash);
const undoing = cpuMilliseconds(() => {
  while (loaded.undo());
});
assert.deepEqual([loaded.tick, loaded.hash], [0, opening]);
const detail = `${rounded(playing)} ms to play, ${rounded(undoing)} ms to undo`;
report("1 million spawns and frees", peakMegabytes(), "MB at the peak", ["<=", 200], detail);
