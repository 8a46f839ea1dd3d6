// How many levels of other people's games the solver wins on one thread in a quarter of a second.
// GRIDOT_GAMES names a folder of games. A file named like `NAME.3.txt` stands for its third level, and any other for its
// first. GRIDOT_PEER may name the executable of another build, which gets ten times as long.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { GRIDOT, report, skip } from "../measure.mjs";

const JOB = "published levels won";
const SECONDS = 0.25;
const { GRIDOT_GAMES, GRIDOT_PEER } = process.env;

const levelOf = (file) => /\.(\d+)\.\w+$/.exec(file)?.[1] ?? "1";

/** `solve` replays each win before it reports one. Its exit status says only that some level was not won. */
function countWins(program, files, seconds) {
  let wins = 0;
  for (const level of new Set(files.map(levelOf))) {
    const flags = ["--level", level, "--time", String(seconds), "--jobs", "1", "--json"];
    const args = [program, "solve", ...files.filter((file) => levelOf(file) === level), ...flags];
    const { stdout } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 1e9 });
    wins += stdout.split("\n").filter((line) => line && JSON.parse(line).status === "solved").length;
  }
  return wins;
}

if (GRIDOT_GAMES) {
  const files = readdirSync(GRIDOT_GAMES).map((name) => resolve(GRIDOT_GAMES, name));
  const ours = countWins(GRIDOT, files, SECONDS);
  const theirs = GRIDOT_PEER && countWins(GRIDOT_PEER, files, 10 * SECONDS);
  if (theirs)
    report(JOB, ours / theirs, "× the peer's in 10 × the time", [">=", 1], `${ours} and ${theirs} of ${files.length}`);
  else report(JOB, ours, `of ${files.length}`, undefined, "set GRIDOT_PEER for a ratio");
} else skip(JOB, "set GRIDOT_GAMES to a folder of games");
