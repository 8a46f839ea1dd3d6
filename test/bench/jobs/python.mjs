// Needs a python3 with gymnasium. BOXOBAN may name a file of Boxoban levels; otherwise such levels are generated.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { GRIDOT, here, report, rounded, run, scratch, skip } from "../measure.mjs";

const JOB = "256 games from Python";
try {
  if (!run("python3", ["-c", "import gymnasium"])) throw new Error();
} catch {
  skip(JOB, "python3 with gymnasium is not installed");
  process.exit();
}

const levels = process.env.BOXOBAN ?? join(scratch, "levels.xsb");
if (!process.env.BOXOBAN) {
  const flags = ["--size", "10x10", "--stones", "4", "--count", "30", "--to", "xsb"];
  writeFileSync(levels, run(process.execPath, [GRIDOT, "generate", "sokoban", ...flags]).stdout);
}
const env = { GRIDOT, PYTHONPATH: here("../../src/python") };
function measure(job, file) {
  const [ours, theirs] = JSON.parse(run("python3", ["-B", here("vector.py"), file], { env }).stdout);
  report(job, ours / theirs, "times FrozenLake", [">=", 5], `${rounded(ours)} and ${rounded(theirs)} steps a second`);
}
measure(JOB, levels);

// The batch caches steps, so it is slower where few games share a level. Random play needs no level to be winnable.
let state = 1;
function below(limit) {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}
function room() {
  const cells = [..."@$$$$....".padEnd(28, "#").padEnd(64)];
  const row = () => `#${Array.from({ length: 8 }, () => cells.splice(below(cells.length), 1)).join("")}#`;
  return ["#".repeat(10), ...Array.from({ length: 8 }, row), "#".repeat(10)].join("\n");
}
const rooms = join(scratch, "rooms.xsb");
writeFileSync(rooms, Array.from({ length: 1000 }, room).join("\n\n"));
measure(`${JOB}, on 1,000 levels`, rooms);
