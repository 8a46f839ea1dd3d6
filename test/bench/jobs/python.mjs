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
const [ours, theirs] = JSON.parse(run("python3", ["-B", here("vector.py"), levels], { env }).stdout);
report(JOB, ours / theirs, "times FrozenLake", [">=", 5], `${rounded(ours)} and ${rounded(theirs)} steps a second`);
