// Storing a position of the dungeon's fifth level and loading another, beside a clone of the game.

import { createRequire } from "node:module";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { here, rate, report, rounded, scratch, seeded, times } from "../measure.mjs";

// The simulator is not part of the package, so it is bundled here with an engine of its own.
const outfile = join(scratch, "engine.cjs");
buildSync({
  stdin: {
    contents: 'export * from "./game/simulator.ts"; export * from "./platform/node/load.ts";',
    resolveDir: here("../../src"),
  },
  bundle: true,
  platform: "node",
  mainFields: ["module", "main"],
  external: ["esbuild"],
  define: { GRIDOT_BUILT: "true", "import.meta.dirname": JSON.stringify(here("../../dist")) },
  outfile,
});
const { loadGame, Simulator, START } = createRequire(import.meta.url)(outfile);

const game = loadGame("dungeon", { level: 5 });
const simulator = new Simulator(game);
const random = seeded(1);
// The ends of unrelated random plays, which differ far more than the positions that a search loads in a row.
const snapshots = times(1000, () => {
  simulator.load(START);
  for (let left = 20; left > 0 && simulator.status === "playing"; left--)
    simulator.step(simulator.actions()[random(4)]);
  return simulator.store();
});

const ours = rate(() => {
  for (const snapshot of snapshots) {
    simulator.load(snapshot);
    simulator.store();
  }
  return snapshots.length;
});
const clones = rate(() => times(10, () => game.clone()).length);
const bytes = snapshots.reduce((sum, { byteLength }) => sum + byteLength, 0) / snapshots.length;
const detail = `${rounded(1e6 / ours)} and ${rounded(1e6 / clones)} µs; ${rounded(bytes)} bytes a position`;
report("store and load a position", clones / ours, "× a clone's time", ["<=", 0.01], detail);
