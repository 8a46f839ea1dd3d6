// Runs the Sokoban search alone on the levels of Debian's cavepacker-data, in CPU time, and replays each answer.
// Usage: node test/bench/sokoban-sets.mjs PATTERN SECONDS_EACH [--every N] [--optimal]

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { every: { type: "string", default: "1" }, optimal: { type: "boolean", default: false } },
});
const [pattern = "microban01", limit = "5"] = positionals;

const contents = `export * from "../../src/solver/outcome.ts"; export * from "../../src/solver/sokoban/index.ts"; export * from "../solver/sokoban/model.ts";`;
const stdin = { contents, resolveDir: import.meta.dirname };
const [bundle] = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
const { finish, searchSokoban, parse, wins } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const files = execFileSync("dpkg", ["-L", "cavepacker-data"], { encoding: "utf8", maxBuffer: 1e8 })
  .split("\n")
  .filter((path) => path.endsWith(".sok") && new RegExp(pattern).test(basename(path)))
  .sort()
  .filter((_, index) => index % values.every === 0);

const counts = { solved: 0, unknown: 0, wrong: 0 };
for (const file of files) {
  const lines = readFileSync(file, "latin1").split(/\r?\n/);
  const puzzle = parse(lines.filter((line) => /^[ #@+$*.]*#[ #@+$*.]*$/.test(line)));
  const start = cpuSeconds();
  const shouldStop = () => cpuSeconds() - start > Number(limit);
  const { status, moves, expanded } = finish(
    searchSokoban(puzzle, { optimal: values.optimal, memoryBytes: 2 ** 31, shouldStop }),
  );
  const seconds = (cpuSeconds() - start).toFixed(3);
  // Every published level has a solution, so "unsolvable" is wrong too.
  const verdict = status === "unknown" || (status === "solved" && wins(puzzle, moves)) ? status : "wrong";
  counts[verdict]++;
  console.log(
    [basename(file), verdict, `${seconds} s`, `${expanded} expanded`, `${moves?.length ?? "-"} moves`].join("\t"),
  );
}
console.log(`${counts.solved} of ${files.length} solved in ${limit} s of CPU each, ${counts.wrong} wrong`);
if (counts.wrong > 0) process.exitCode = 1;
