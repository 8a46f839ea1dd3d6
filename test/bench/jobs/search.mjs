// The general search on a scripted game: the fewest moves for the dungeon's fifth level, on two threads.
// GRIDOT_PEER may name the executable of another build to compare with.

import assert from "node:assert/strict";
import { GRIDOT, median, report, rounded, run, times } from "../measure.mjs";

const JOB = "dungeon 5, fewest moves";
const ARGS = ["solve", "dungeon", "--level", "5", "--optimal", "--jobs", "2", "--json"];
const programs = [GRIDOT, process.env.GRIDOT_PEER].filter(Boolean);
const rounds = times(5, () => programs.map((program) => JSON.parse(run(process.execPath, [program, ...ARGS]).stdout)));
for (const { moves } of rounds.flat()) assert.equal(moves.length, 19);
const [ours, theirs] = programs.map((_, side) => 1000 * median(rounds.map((round) => round[side].seconds)));
if (theirs)
  report(JOB, ours / theirs, "× the peer's time", ["<=", 1 / 3], `${rounded(ours)} and ${rounded(theirs)} ms`);
else report(JOB, ours, "ms", undefined, "set GRIDOT_PEER for a ratio");
