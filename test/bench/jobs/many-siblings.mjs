// Nodes with one name are spawned under one parent, freed oldest first, and brought back by undo: 10,000 and 100,000.

import assert from "node:assert/strict";
import { loadGame } from "gridot";
import { median, report, rounded, times } from "../measure.mjs";
import { cpuMilliseconds, sceneWith } from "../scripted.mjs";

const scene = sceneWith(
  `import { int, Script } from "gridot";
  export class Main extends Script({ count: int() }) {
    _input({ action }) {
      if (action === "left") for (let i = 0; i < this.count; i++) this.tree.spawn("ant", undefined, this);
      else for (const child of this.getChildren()) child.free();
    }
  }`,
  { prefabs: { ant: { name: "ant" } } },
);

/** Each size does the same work in all, so that the collector's share is in both. */
function measure(count, games) {
  const all = times(games, () => loadGame(scene, { set: { "nodes.main.fields.count": count } }));
  const took = [(game) => game.step("left"), (game) => game.step("right"), (game) => game.undo()].map((work) => {
    gc();
    return cpuMilliseconds(() => all.forEach(work)) / games;
  });
  assert.equal(all[0].getNode("main").getChildren().at(-1).name, `ant${count}`);
  return took;
}

measure(10_000, 2);
const rounds = times(3, () => [measure(10_000, 10), measure(100_000, 1)]);
for (const [index, job] of ["spawned with a name", "freed as siblings", "freeing undone"].entries()) {
  const [few, many] = [0, 1].map((size) => median(rounds.map((round) => round[size][index])));
  report(`10 × the nodes, ${job}`, many / few, "× the time", ["<=", 12], `${rounded(many)} and ${rounded(few)} ms`);
}
