// Times the generator in CPU time, each level from a seed of its own, in one process.
// Usage: node test/bench/generator.mjs [SEEDS]

import { buildSync } from "esbuild";

const REQUESTS = {
  "stones, the defaults": { kind: "stones" },
  "stones, 7x6, 3 stones": { kind: "stones", width: 7, height: 6 },
  "stones, 10x10, 4 stones": { kind: "stones", width: 10, height: 10, stones: 4 },
  "the same, hard": { kind: "stones", width: 10, height: 10, stones: 4, grade: "hard" },
  "stones, all four extras": { kind: "stones", extras: ["kinds", "teleporters", "changers", "cracked"] },
  "Sokoban, the defaults": { kind: "sokoban" },
  "maze, 28x31": { kind: "maze" },
};

const entryPoints = [`${import.meta.dirname}/../../src/generator/index.ts`];
const [bundle] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
const { generateLevel } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
const seeds = Number(process.argv[2] ?? 20);

function measure(request) {
  const before = process.cpuUsage();
  const { solution = "" } = generateLevel(request);
  const { user, system } = process.cpuUsage(before);
  return { ms: Math.round((user + system) / 1000), moves: solution.length };
}

for (const [name, request] of Object.entries(REQUESTS)) {
  const runs = Array.from({ length: seeds }, (_, index) => measure({ ...request, seed: index + 1 }));
  const [ms, moves] = ["ms", "moves"].map((key) => runs.map((run) => run[key]).sort((a, b) => a - b));
  console.log(`${name}: median ${ms[seeds >> 1]} ms, slowest ${ms.at(-1)} ms, median ${moves[seeds >> 1]} moves`);
}
