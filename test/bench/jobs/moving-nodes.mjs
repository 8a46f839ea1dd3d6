// A frame of a board of 40 × 24 with 200 nodes. In one game they stand still. In the other they all glide without a
// stop, so its frames also pay for the ticks and their timelines.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { drawStage, loadGame, Show, Stage } from "../internals.mjs";
import { median, report, rounded, scratch, times } from "../measure.mjs";

const script = `import { Script } from "gridot";
  export class Walker extends Script() {
    _input() { this.position = { x: this.position.x ^ 1, y: this.position.y }; }
  }`;
const scene = {
  version: 1,
  systems: ["input"],
  input: { go: ["g"] },
  legend: { ".": {}, o: { script: "./walker.ts", look: { sprite: [".##.", "#++#", "#--#", ".##."] } } },
  map: times(24, (_, y) => (y % 2 === 0 && y < 20 ? "o." : "..").repeat(20)),
};
writeFileSync(join(scratch, "walker.ts"), script);
writeFileSync(join(scratch, "walkers.json"), JSON.stringify(scene));

/** The processor's time for a frame at 60 a second, with its pixels or only as far as a canvas would be told what to draw. */
function milliseconds(moves, withPixels) {
  const game = loadGame(join(scratch, "walkers.json"));
  const show = new Show(game);
  const stage = new Stage(game.scene, game.tree, undefined, show);
  const frames = withPixels ? 140 : 1400;
  const start = process.cpuUsage();
  for (let frame = 0; frame < frames; frame++) {
    if (moves && !show.isBusy) {
      show.hurry();
      game.step("go");
    }
    show.pass(1000 / 60);
    show.drawn(() => (withPixels ? drawStage(stage) : stage.draw(() => {})));
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / frames;
}

for (const [job, withPixels] of [
  ["a frame with 200 moving nodes", true],
  ["  before its pixels", false],
]) {
  const rounds = times(5, () => [true, false].map((moves) => milliseconds(moves, withPixels)));
  const [moving, still] = [0, 1].map((index) => median(rounds.map((round) => round[index])));
  const goal = withPixels ? ["<=", 3] : undefined;
  report(job, moving / still, "× a still one", goal, `${rounded(moving)} and ${rounded(still)} ms`);
}
