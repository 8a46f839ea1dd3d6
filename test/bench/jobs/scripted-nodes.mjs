// 1,000 nodes whose _process reads its neighbours, writes fields and emits. Both programs must reach the same total.

import assert from "node:assert/strict";
import { loadGame } from "gridot";
import { godot, median, rate, report, rounded, times } from "../measure.mjs";
import { sceneWith } from "../scripted.mjs";

const JOB = "1,000 scripted nodes";
const CHECKED_TICKS = 20;
const scene = sceneWith(
  `import { ahead, DIRECTIONS, int, Script, signal } from "gridot";
  export class Ember extends Script({ heat: int(), age: int(), warmed: signal<[heat: number]>() }) {
    _ready() {
      this.heat = this.position.x * this.position.y;
      this.warmed.connect(this.getNode("/main"), "onWarmed");
    }
    _process() {
      let sum = this.heat;
      for (const direction of DIRECTIONS) {
        const neighbour = this.board.find(ahead(this.position, direction), Ember);
        if (neighbour) sum += neighbour.heat;
      }
      this.age++;
      this.heat = (sum + this.age) % 100;
      this.warmed.emit(this.heat);
    }
  }
  export class Main extends Script({ total: int() }) {
    onWarmed(heat: number) { this.total += heat; }
  }`,
  { legend: { e: { script: "Ember" } }, map: Array(25).fill("e".repeat(40)) },
);
const game = loadGame(scene);
game.wait(CHECKED_TICKS);
const { total } = game.getNode("main");

function theirRate() {
  const [, theirTotal, ticks] = godot("embers.gd", { CHECKED_TICKS })?.stdout.match(/TOTAL (\d+)\s+RATE (\S+)/) ?? [];
  if (ticks) assert.equal(Number(theirTotal), total);
  return Number(ticks);
}

const rounds = times(3, () => [rate(() => game.wait(10) && 10), theirRate()]);
const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
if (theirs) report(JOB, ours / theirs, "× GDScript", [">=", 5], `${rounded(ours)} and ${rounded(theirs)} ticks/s`);
else report(JOB, ours, "ticks/s", undefined, "install godot3-server for the ratio");
