// Candidates that `gridot generate --like` judges in a second on two threads, start-up included. The game is Sokoban as
// rewrite rules, with the first levels of David W. Skinner's Microban from Debian's cavepacker-data.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseGame } from "gridot";
import { GRIDOT, report, rounded, run, scratch, skip, times } from "../measure.mjs";

const JOB = "generator";
const LEVELS = 6;
const fileOf = (number) => `/usr/share/games/cavepacker/maps/microban01_${String(number).padStart(4, "0")}.sok`;

if (!existsSync(fileOf(1))) {
  skip(JOB, "cavepacker-data is not installed");
  process.exit();
}

const levels = times(LEVELS, (_, index) => ({
  map: parseGame(readFileSync(fileOf(index + 1), "latin1")).toJSON().board,
}));
const glyphs = { "#": "wall", "@": "player", $: "box", ".": "goal", "*": ["goal", "box"], "+": ["goal", "player"] };
const things = { layer: "things" };
const game = {
  version: 1,
  systems: ["rewrite"],
  tiles: { goal: { layer: "floor" }, player: things, box: things, wall: things },
  legend: { " ": {}, ...Object.fromEntries(Object.entries(glyphs).map(([glyph, tile]) => [glyph, { tile }])) },
  rules: ["[ > player | box ] -> [ > player | > box ]"],
  win: ["all box on goal"],
  levels,
};
writeFileSync(join(scratch, "microban.json"), JSON.stringify(game));

let [tried, graded, seconds] = [0, 0, 0];
for (let level = 1; level <= LEVELS; level++) {
  const args = ["generate", "microban.json", "--like", level, "--jobs", 2, "--effort", 3, "--out", "levels"];
  const { stdout, ms } = run(process.execPath, [GRIDOT, ...args]);
  const counts = /Tried (\d+) variations and graded (\d+)/.exec(stdout.replaceAll(",", ""));
  tried += Number(counts[1]);
  graded += Number(counts[2]);
  seconds += ms / 1000;
}
const detail = `Microban 1 to ${LEVELS}; ${rounded(graded / seconds)} a second were also graded in full`;
report(JOB, tried / seconds, "candidates/s", [">=", 1000], detail);
