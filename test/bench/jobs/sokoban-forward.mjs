// Four million moves with no undo between them, from the start of the process to its end. Both programs keep them all.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { GRIDOT, godot, median, report, rounded, run, scratch, times } from "../measure.mjs";

const JOB = "Sokoban, 4 million forward";
const ROWS = ["#######", "#.    #", "# @$  #", "#     #", "#######"];
// Push the box right, walk round it, push it back, and walk round again.
const ROUND = "rurrdlulld";
const ROUNDS = 400_000;
const level = join(scratch, "round.xsb");
writeFileSync(level, ROWS.join("\n"));

const rounds = times(3, () => [
  run(process.execPath, [GRIDOT, "run", level, "--moves", `${ROUNDS}(${ROUND})`, "--json"]),
  godot("sokoban.gd", { ROWS: ROWS.join("\n"), MOVES: ROUND, FORWARD: ROUNDS }),
]);
const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side]?.ms)));
assert.equal(JSON.parse(rounds[0][0].stdout).state.moves, 4_000_000);
if (theirs) {
  assert.match(rounds[0][1].stdout, /MOVES 4000000/);
  report(JOB, theirs / ours, "× as fast as Godot 3", [">=", 12], `${rounded(ours)} and ${rounded(theirs)} ms`);
} else report(JOB, ours, "ms", undefined, "install godot3-server for the ratio");
