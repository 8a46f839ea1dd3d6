// Ticks that push onto a list and shift from it, so that it keeps its length: 100,000 items, or 10.

import assert from "node:assert/strict";
import { loadGame } from "gridot";
import { median, report, rounded, times } from "../measure.mjs";
import { cpuMilliseconds, sceneWith } from "../scripted.mjs";

const TICKS = 3000;
const scene = sceneWith(`import { int, list, Script } from "gridot";
  export class Main extends Script({ size: int(), items: list(int()) }) {
    _ready() { this.items = Array.from({ length: this.size }, (_, index) => index); }
    _input() { for (let i = 0; i < 100; i++) { this.items.push(i); this.items.shift(); } }
  }`);

function nanoseconds(game) {
  const took = cpuMilliseconds(() => {
    for (let tick = 0; tick < TICKS; tick++) game.step("left");
  });
  assert.equal(game.getNode("main").items.at(-1), 99);
  return (took * 1e6) / (100 * TICKS);
}

const games = [100_000, 10].map((size) => loadGame(scene, { set: { "nodes.main.fields.size": size } }));
const rounds = times(5, () => games.map(nanoseconds));
const [long, short] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
const detail = `${rounded(long)} and ${rounded(short)} ns, with a shift`;
report("a push to a list of 100,000", long / short, "× one to a list of 10", ["<=", 2], detail);
